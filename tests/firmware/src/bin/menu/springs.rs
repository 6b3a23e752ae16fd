//! The menu, with its rows on springs.

#![no_std]
#![no_main]

mod menu;

const HAS_SPRINGS: bool = true;
const HAS_CLIP: bool = false;

board::entry!(menu::main);
