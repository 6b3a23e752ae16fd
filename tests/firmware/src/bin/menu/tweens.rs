//! A menu of seven tweens.

#![no_std]
#![no_main]

mod menu;

const HAS_SPRINGS: bool = false;
const HAS_CLIP: bool = false;

board::entry!(menu::main);
