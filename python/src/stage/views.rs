//! Where nodes are and how they look. Each method that needs a layout makes one.

use bytemuck::cast;
use pyo3::prelude::*;
use tweenlet::clip::Property;
use tweenlet::math::{Rect, Scalar, Transform};
use tweenlet::stage::{self, Picture};

use crate::convert::{OrRaise, either, pair};
use crate::engine::{Engine, call};
use crate::host::Stage;

type Matrix = (f64, f64, f64, f64, f64, f64);
type Edges = Option<(f64, f64, f64, f64)>;
/// The fields of `tweenlet.View`.
type View<'a> = (u64, Matrix, Edges, Edges, f64, (u8, u8, u8), Option<&'a str>, bool, Edges);

#[pymethods]
impl Engine {
    fn views(&mut self) -> Vec<View<'_>> {
        either!(&mut self.0, stage => {
            stage.layout();
            stage.views().map(|each| view(stage, each)).collect()
        })
    }

    fn view(&mut self, node: u64) -> PyResult<View<'_>> {
        either!(&mut self.0, stage => {
            stage.layout();
            Ok(view(stage, stage.view(cast(node)).or_raise()?))
        })
    }

    fn take_changes(&mut self) -> Vec<(Option<u64>, Edges, Edges)> {
        either!(&mut self.0, stage => {
            stage.layout();
            stage.take_changes().map(|change| (change.node.map(cast), edges(change.before), edges(change.after))).collect()
        })
    }

    fn node_at(&mut self, point: [f64; 2]) -> PyResult<Option<u64>> {
        either!(&mut self.0, stage => {
            stage.layout();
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
    let name = || stage.node_bank(view.node).ok()??.string(stage.property(view.node, Property::Image).ok()?);
    let image = match view.picture {
        Picture::Solid => Some("WHITE"),
        Picture::Image(_) => name(),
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
