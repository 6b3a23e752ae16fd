//! The pieces of a bank, as docs/format.md describes them.

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xedb8_8320 } else { 0 };
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

pub fn reseal(bank: &mut [u8]) {
    let crc = crc32(&bank[8..]);
    bank[4..8].copy_from_slice(&crc.to_le_bytes());
}

pub fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn text(text: &[u8]) -> Vec<u8> {
    [&(text.len() as u16).to_le_bytes(), text].concat()
}

pub fn chunk(tag: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    [tag, &words(&[parts.concat().len() as i32])[..], &parts.concat()].concat()
}

pub fn q16_bank(chunks: &[&[u8]]) -> Vec<u8> {
    let mut bank =
        [b"TWLB", &words(&[0, 16 + chunks.concat().len() as i32])[..], &[1, 0, 1, 0], &chunks.concat()].concat();
    reseal(&mut bank);
    bank
}

pub const ONE: i32 = 1 << 16;
pub const NO_MARKS: &[u8] = &[0, 0];
