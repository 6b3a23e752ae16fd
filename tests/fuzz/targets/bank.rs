#![cfg_attr(fuzzing, no_main)]

fuzz::target!(fuzz::bank::check);
