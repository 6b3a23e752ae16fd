//! The core's host, played by a Python object.

use pyo3::intern;
use pyo3::prelude::*;
use tweenlet::math::Scalar;
use tweenlet::play::Host;
use tweenlet::stage::{Question, Transition, VecStage};

use crate::convert::choose;

pub const TRANSITIONS: [(&str, Transition); 3] =
    [("block", Transition::Block), ("coexist", Transition::Coexist), ("replace", Transition::Replace)];

/// It serves for a plain animator too: an empty stage adds nothing to the work, or to the checksum.
pub type Stage<S> = VecStage<S, PythonHost>;

/// The object keeps its own exceptions, to raise once the core has returned.
pub struct PythonHost(pub Py<PyAny>);

fn to_scalar<S: Scalar>(answer: PyResult<Bound<PyAny>>) -> Option<S> {
    S::from_f64(answer.ok()?.extract().ok()?).ok()
}

impl<S: Scalar> Host<S> for PythonHost {
    fn read(&self, variable: u32) -> Option<S> {
        Python::attach(|py| to_scalar(self.0.bind(py).call_method1(intern!(py, "read"), (variable,))))
    }

    fn write(&mut self, variable: u32, value: S) {
        Python::attach(|py| drop(self.0.bind(py).call_method1(intern!(py, "write"), (variable, value.to_f64()))));
    }

    fn ease(&self, function: u32, x: S) -> S {
        Python::attach(|py| to_scalar(self.0.bind(py).call_method1(intern!(py, "ease"), (function, x.to_f64()))))
            .unwrap_or(x)
    }
}

/// Asks the host, which keeps its own exceptions.
pub fn referee<S: Scalar>(stage: &Stage<S>, question: Question) -> Transition {
    let question = (question.function, question.active.to_bits(), question.applied.to_bits());
    let answer = Python::attach(|py| {
        choose("a rule", stage.host().0.bind(py).call_method1(intern!(py, "judge"), question)?.extract()?, &TRANSITIONS)
    });
    answer.unwrap_or(Transition::Block)
}
