//! The banks that an animator plays from. They are added as they are first used.

use pyo3::prelude::*;
use tweenlet::clip::SharedBank;
use tweenlet::math::Scalar;
use tweenlet::play::{self, Resource};

use super::{Engine, with_bank};
use crate::bank::Bank;
use crate::convert::{ByScalar, OrRaise, error};
use crate::host::Stage;

#[pymethods]
impl Engine {
    /// Returns whether the bank is new. If there is no slot for it, those that nothing uses make way.
    fn add_bank(&mut self, bank: &Bank) -> PyResult<bool> {
        with_bank!(&mut self.0, &bank.0, stage, bank => add_bank(stage, bank).or_raise())
    }

    fn banks(&self) -> Vec<Bank> {
        match &self.0 {
            ByScalar::F32(stage) => stage.banks().map(|bank| Bank(ByScalar::F32(bank))).collect(),
            ByScalar::Q16(stage) => stage.banks().map(|bank| Bank(ByScalar::Q16(bank))).collect(),
        }
    }

    fn remove_bank(&mut self, bank: &Bank) -> PyResult<()> {
        with_bank!(&mut self.0, &bank.0, animator, bank => animator.remove_bank(bank.as_bank()).or_raise())
    }

    fn replace_bank(&mut self, old: &Bank, new: &Bank) -> PyResult<()> {
        match (&mut self.0, &old.0, &new.0) {
            (ByScalar::F32(stage), ByScalar::F32(old), ByScalar::F32(new)) => replace_bank(stage, old, new),
            (ByScalar::Q16(stage), ByScalar::Q16(old), ByScalar::Q16(new)) => replace_bank(stage, old, new),
            _ => Err(error("the bank was baked for the other scalar")),
        }
    }
}

fn add_bank<S: Scalar>(stage: &mut Stage<S>, bank: &SharedBank<S>) -> Result<bool, play::Error> {
    let before = stage.banks().count();
    match stage.add_bank(bank.clone()) {
        Err(play::Error::Full(Resource::Banks)) => {
            remove_banks(stage, |stage, own| !stage.uses_bank(own.as_bank()))?;
            stage.add_bank(bank.clone()).map(|()| true)
        }
        added => added.map(|()| stage.banks().count() > before),
    }
}

/// The old may not be there, and the new may be there but unused.
fn replace_bank<S: Scalar>(stage: &mut Stage<S>, old: &SharedBank<S>, new: &SharedBank<S>) -> PyResult<()> {
    let is = |own: &SharedBank<S>, bank: &SharedBank<S>| own.as_bank().as_bytes() == bank.as_bank().as_bytes();
    if is(old, new) || !stage.banks().any(|own| is(&own, old)) {
        return Ok(());
    }
    if stage.banks().any(|own| is(&own, new)) && stage.uses_bank(new.as_bank()) {
        return Err(error("the new bank is in use already: replace the old one before playing from it"));
    }
    remove_banks(stage, |_, own| is(own, new)).or_raise()?;
    stage.replace_bank(old.as_bank(), new.clone()).or_raise()
}

pub fn remove_banks<S: Scalar>(
    stage: &mut Stage<S>,
    goes: impl Fn(&Stage<S>, &SharedBank<S>) -> bool,
) -> Result<(), play::Error> {
    let going: Vec<_> = stage.banks().filter(|bank| goes(stage, bank)).collect();
    going.iter().try_for_each(|bank| stage.remove_bank(bank.as_bank()))
}
