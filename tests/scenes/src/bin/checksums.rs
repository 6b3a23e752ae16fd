//! Prints the checksums of both scenes, in the scalar of the given bank: `checksums BANK LABEL`.

use std::error::Error;
use std::{env, fs};

use scenes::{bank_scene, motion_scene, quarters_f32, quarters_q16};
use tweenlet::math::{Q16, ScalarKind};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [path, label] = arguments.as_slice() else { return Err("usage: checksums BANK LABEL".into()) };
    let bytes = fs::read(path)?;
    let (bank, motion) = match ScalarKind::of_bank(&bytes)? {
        ScalarKind::F32 => (bank_scene::<f32>(&bytes, label), motion_scene(quarters_f32)),
        ScalarKind::Q16 => (bank_scene::<Q16>(&bytes, label), motion_scene(quarters_q16)),
    };
    println!("bank\t{}", bank.ok_or("the bank scene was refused a call")?);
    println!("motion\t{}", motion.ok_or("the motion scene was refused a call")?);
    Ok(())
}
