//! The tree of nodes, and their properties.

use tweenlet::play::Channel;
use tweenlet::stage::Node;

use super::home::twl_home;
use super::memory::twl_stage;
use crate::clip::bank::twl_bank;
use crate::clip::prefab::twl_prefab;
use crate::clip::property::property_of;
use crate::pointers::{list, offer};
use crate::status::twl_status::*;

export!(
    /// Makes a node on top of a node's or scene's other children, or a root on a clock. The name may be empty. Roots
    /// that are in no scene are drawn over the scene and under modals.
    fn twl_add_node(stage: &mut twl_stage, home: twl_home, name: &str, node: Out<Node>) -> Outcome {
        node.put(either!(stage.stage_mut()?, |stage| stage.add_node(home.to_core()?, name))?)
    }

    /// Makes a copy of a prefab of a bank that has been added, and plays its clips. `root` may be NULL.
    fn twl_instantiate(stage: &mut twl_stage, home: twl_home, prefab: &twl_prefab, root: Option<Out<Node>>) -> Outcome {
        offer(root, either!(stage.stage_mut()?, |stage| stage.instantiate(home.to_core()?, prefab.view()?.get()?))?)
    }

    /// Removes a node and all below it, with their channels, playbacks, machines, sprites and gauges.
    fn twl_remove_node(stage: &mut twl_stage, node: Node) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.remove_node(node))?)
    }

    /// Moves a node on top of the children of `parent`, which must be on the same clock.
    fn twl_set_parent(stage: &mut twl_stage, node: Node, parent: twl_home) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.set_parent(node, parent.to_core()?))?)
    }

    /// A node's parent, which is all zeroes for a root.
    fn twl_parent(stage: &twl_stage, node: Node, parent: Out<Node>) -> Outcome {
        parent.put(either!(stage.stage()?, |stage| stage.parent(node))?.unwrap_or_default())
    }

    /// A node's children in drawing order, and how many those are.
    fn twl_children(
        stage: &twl_stage,
        node: Node,
        children: &mut [Node; room],
        room: usize,
        count: Out<usize>,
    ) -> Outcome {
        count.put(either!(stage.stage()?, |stage| list(|| Ok(stage.children(node)?), children))?)
    }

    /// The first node of that name, in drawing order, among a node or a scene's root and all below it.
    fn twl_find_node(stage: &twl_stage, within: twl_home, name: &str, node: Out<Node>) -> Outcome {
        node.put(either!(stage.stage()?, |stage| stage.find_node(within.to_core()?, name))?)
    }

    /// The value of a `twl_property` now.
    fn twl_node_property<S>(stage: &twl_stage, node: Node, property: u32, value: Out<S>) -> Outcome {
        value.put(stage.typed_stage()?.property(node, property_of(property)?)?)
    }

    /// Writes a `twl_property`, and cancels the playback that animates it.
    fn twl_set_property<S>(stage: &mut twl_stage, node: Node, property: u32, value: S) -> Outcome {
        Ok(stage.typed_stage_mut()?.set_property(node, property_of(property)?, value)?)
    }

    /// The channel of a `twl_property`, to play on. It is made when it is first asked for, and goes with the node.
    fn twl_node_channel(stage: &mut twl_stage, node: Node, property: u32, channel: Out<Channel>) -> Outcome {
        channel.put(either!(stage.stage_mut()?, |stage| stage.channel(node, property_of(property)?))?)
    }

    /// Gives a node the picture of that name, in a bank that has been added.
    fn twl_set_image(stage: &mut twl_stage, node: Node, bank: &twl_bank, name: &str) -> Outcome {
        Ok(either!(stage.stage_mut()?, |stage| stage.set_image(node, *bank.typed()?, name))?)
    }

    /// The bank whose strings name a node's pictures, or `TWL_NOT_FOUND`.
    fn twl_node_bank(stage: &twl_stage, node: Node, bank: Out<twl_bank>) -> Outcome {
        bank.put(either!(stage.stage()?, |stage| stage.node_bank(node)?.map(twl_bank::lent)).ok_or(TWL_NOT_FOUND)?)
    }
);
