//! Paths against dense polylines.
