//! The menu, with springs and a baked clip.

#![no_std]
#![no_main]

mod menu;

const HAS_SPRINGS: bool = true;
const HAS_CLIP: bool = true;

board::entry!(menu::main);
