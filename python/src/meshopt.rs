//! Decompresses the buffer views of glTF's `EXT_meshopt_compression` and `KHR_meshopt_compression`.

use meshoptimizer_rs::{Workspace, codec};
use pyo3::prelude::*;

use crate::convert::{OrRaise, choose};

type Decoder = fn(usize, usize, &[u8], &mut Workspace) -> Result<Vec<u8>, meshoptimizer_rs::Error>;
type Filter = fn(&mut [u8], usize, usize, &mut Workspace) -> Result<(), meshoptimizer_rs::Error>;

// The library's own `BufferView` knows only the older extension.
const MODES: [(&str, Decoder); 3] = [
    ("ATTRIBUTES", codec::decode_vertex_buffer),
    ("TRIANGLES", codec::decode_index_buffer),
    ("INDICES", codec::decode_index_sequence),
];
const FILTERS: [(&str, Filter); 5] = [
    ("NONE", |_, _, _, _| Ok(())),
    ("OCTAHEDRAL", codec::decode_filter_oct),
    ("QUATERNION", codec::decode_filter_quat),
    ("EXPONENTIAL", codec::decode_filter_exp),
    ("COLOR", codec::decode_filter_color),
];

/// `count` elements of `stride` bytes. The caller limits their size.
#[pyfunction]
pub fn decode_meshopt(data: &[u8], count: usize, stride: usize, mode: &str, filter: &str) -> PyResult<Vec<u8>> {
    let (decode, unfilter) = (choose("mode", mode, &MODES)?, choose("filter", filter, &FILTERS)?);
    let workspace = &mut Workspace::default();
    let mut elements = decode(count, stride, data, workspace).or_raise()?;
    unfilter(&mut elements, count, stride, workspace).or_raise()?;
    Ok(elements)
}
