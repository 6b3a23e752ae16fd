//! Banks and the clips in them, against recorded vectors and the format's own description.

mod thing_editor;
mod vectors;
