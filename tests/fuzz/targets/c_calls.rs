#![cfg_attr(fuzzing, no_main)]

fuzz::target!(fuzz::c_calls::check);
