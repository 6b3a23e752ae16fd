//! Where nodes are and how they look. Each method that needs a layout makes one.

use bytemuck::cast;
use pyo3::prelude::*;
use tweenlet::math::{Rect, Scalar, Transform};
use tweenlet::stage::{self, LayoutOptions, Offset, Picture};

use crate::convert::{OrRaise, either, number, pair, time_ahead};
use crate::engine::{Engine, call};
use crate::host::Stage;

type Matrix = (f64, f64, f64, f64, f64, f64);
type Edges = Option<(f64, f64, f64, f64)>;
/// The fields of `tweenlet.View`.
type View<'a> = (u64, Matrix, Edges, Edges, f64, (u8, u8, u8), Option<&'a str>, bool, Edges);

/// The seconds ahead, and for each offset a node, a position, a rotation, a scale and an alpha.
#[derive(FromPyObject)]
struct Layout(Option<f64>, Vec<OffsetSource>);

type OffsetSource = (u64, [f64; 2], f64, [f64; 2], f64);

impl Layout {
    fn apply<S: Scalar>(&self, stage: &mut Stage<S>) -> PyResult<()> {
        let offset = |&(node, position, rotation, scale, alpha): &OffsetSource| {
            let moved = Offset::new(cast(node)).position(pair(position)?).rotation(number(rotation)?);
            Ok(moved.scale(pair(scale)?).alpha(number(alpha)?))
        };
        let offsets = self.1.iter().map(offset).collect::<PyResult<Vec<_>>>()?;
        let options = LayoutOptions::new().offsets(&offsets);
        match time_ahead(self.0)? {
            None if offsets.is_empty() => stage.layout(),
            None => stage.layout_with(options).or_raise()?,
            Some(time) => stage.layout_with(options.ahead(time)).or_raise()?,
        }
        Ok(())
    }
}

#[pymethods]
impl Engine {
    fn views(&mut self, layout: Layout) -> PyResult<Vec<View<'_>>> {
        either!(&mut self.0, stage => {
            layout.apply(stage)?;
            Ok(stage.views().map(|each| view(stage, each)).collect())
        })
    }

    fn view(&mut self, node: u64) -> PyResult<View<'_>> {
        either!(&mut self.0, stage => {
            stage.layout();
            Ok(view(stage, stage.view(cast(node)).or_raise()?))
        })
    }

    fn take_changes(&mut self, layout: Layout) -> PyResult<Vec<(Option<u64>, Edges, Edges)>> {
        either!(&mut self.0, stage => {
            layout.apply(stage)?;
            let changes = stage.take_changes();
            Ok(changes.map(|change| (change.node.map(cast), edges(change.before), edges(change.after))).collect())
        })
    }

    fn node_at(&mut self, point: [f64; 2], layout: Layout) -> PyResult<Option<u64>> {
        either!(&mut self.0, stage => {
            layout.apply(stage)?;
            Ok(stage.node_at(pair(point)?).map(cast))
        })
    }

    fn takes_input(&self, node: u64) -> PyResult<bool> {
        call!(&self.0, takes_input(cast(node)))
    }

    fn logical_transform(&self, node: u64) -> PyResult<Matrix> {
        call!(&self.0, logical_transform(cast(node)).map(matrix))
    }
}

fn view<S: Scalar>(stage: &Stage<S>, view: stage::View<S>) -> View<'_> {
    let name = |index: u16| stage.node_bank(view.node).ok()??.string(S::from_f64(index.into()).ok()?);
    let image = match view.picture {
        Picture::Solid => Some("WHITE"),
        Picture::Image(index) => name(index),
        _ => None,
    };
    let (transform, opacity) = (matrix(view.transform), view.opacity.to_f64());
    let [rect, bounds, scissor] = [view.rect, view.bounds, view.scissor].map(edges);
    (cast(view.node), transform, rect, bounds, opacity, view.tint.into(), image, view.is_shown, scissor)
}

fn matrix<S: Scalar>(Transform { x_axis: [a, b], y_axis: [c, d], origin: [x, y] }: Transform<S>) -> Matrix {
    [a, b, c, d, x, y].map(S::to_f64).into()
}

fn edges<S: Scalar>(rect: Option<Rect<S>>) -> Edges {
    rect.map(|Rect { min, max }| [min[0], min[1], max[0], max[1]].map(S::to_f64).into())
}
