//! Banks and the clips in them, against recorded vectors and the format's own description.

mod baked;
mod bytes;
mod cursor;
mod format;
mod prefabs;
mod routes;
mod sampling;
mod sprites;
mod support;
mod thing_editor;
mod vectors;
mod writer;
