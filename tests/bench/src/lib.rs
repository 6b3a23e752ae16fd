//! Times Tweenlet and its peers on the same work, in the same run.
//!
//! A [`Workload`] pairs inputs with a model of the right outputs. A [`Contender`] is one library doing that work.
//! A [`Race`] lists the contenders that are timed against each other; [`RACES`] has them all.

mod bare_loop;
mod churn;
mod contender;
mod figures;
pub mod models;
mod ours;
mod peers;
mod races;
mod setup;
mod stage;
mod through_c;
mod timing;
mod workload;

pub use churn::churn_nanos;
pub use contender::{Contender, Step};
pub use figures::figures;
pub use races::{RACES, Race};
pub use setup::Setup;
pub use stage::stage_nanos;
pub use timing::time_in_turn;
pub use workload::{Entrant, Mismatch, Role, Workload};
