//! Random calls on a stage and on a plain model of each of its parts. A model knows only whole frames; the stage
//! takes the same time in random pieces, and moves house by snapshot on the way.

mod clips;
mod gauges;
mod held;
mod scenes;
mod sprites;
mod states;
