//! Flights against their equations of motion.
