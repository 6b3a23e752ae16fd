//! The native half of the Python package. It converts arguments and errors; the package gives it its idiom.
//!
//! `fit`, `trace` and `meshopt` alone have behaviour: they are hot loops of the pipeline, and need a heap.

#![allow(unexpected_cfgs, reason = "the expansion of `pymethods` names targets that older compilers do not know")]

mod bake;
mod bank;
mod convert;
mod describe;
mod engine;
mod fit;
mod functions;
mod host;
mod meshopt;
mod options;
mod prefab;
mod recipe;
mod report;
mod rig;
mod sampling;
mod sprite_clip;
mod stage;
mod survey;
mod ticker;
mod trace;
mod transforms;
mod writing;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        bank::Bank,
        convert::Error,
        engine::Engine,
        fit::fit,
        functions::{curves, ease, hsv, luminance, parse_color, presets, pwm, rgb565, rgb888, ticks, wholes},
        meshopt::decode_meshopt,
        prefab::node_properties,
        recipe::curve_number,
        sprite_clip::sprite_keys,
        survey::{branches, microcontroller_bytes},
        ticker::{ManualTicker, Schedule, Ticker},
    };

    #[pymodule_init]
    fn add_constants(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("LONGEST", tweenlet::math::Ticks::MAX.to_seconds())?;
        module.add("TICKS_PER_SECOND", tweenlet::math::Ticks::PER_SECOND)?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
