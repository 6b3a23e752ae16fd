//! Banks and the clips in them, against recorded vectors and the format's own description.

mod format;
mod sampling;
mod support;
mod thing_editor;
mod vectors;
mod writer;
