//! A tree of plays: the main line, and the variations that branch off it.

use std::iter::successors;

use gridwright_rules::{Play, Player};

use crate::command::NodeId;

impl NodeId {
    /// The position before the first play.
    pub(super) const START: Self = Self(0);
}

/// A play in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub parent: NodeId,
    pub player: Player,
    pub play: Play,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Node {
    /// The start has none, and neither has a node that was deleted.
    edge: Option<Edge>,
    /// The first goes on with this node's own line, and the others begin variations.
    children: Vec<NodeId>,
}

/// A play as it comes when the tree is read out.
pub(super) struct Visit {
    pub id: NodeId,
    pub edge: Edge,
    /// Its number in its line, from 1.
    pub number: usize,
    /// How many variations it is inside.
    pub depth: usize,
    /// Whether it is the first play of a variation.
    pub opens: bool,
}

/// The nodes lie in one list and name each other by index, so that no walk needs recursion: a
/// line can be thousands of plays long.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tree(Vec<Node>);

impl Tree {
    pub fn new() -> Self {
        Self(vec![Node::default()])
    }

    /// The node that these plays lead to, if they are in the tree.
    pub fn find(&self, plays: &[Play]) -> Option<NodeId> {
        plays.iter().try_fold(NodeId::START, |parent, &play| {
            let mut children = self.children(parent).iter().copied();
            children.find(|&child| self.edge(child).is_some_and(|edge| edge.play == play))
        })
    }

    pub fn edge(&self, id: NodeId) -> Option<Edge> {
        self.0.get(id.0)?.edge
    }

    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.0[id.0].children
    }

    /// The node after a play, which is added if it is new.
    pub fn add(&mut self, edge: Edge) -> NodeId {
        let mut known = self.children(edge.parent).iter().copied();
        known
            .find(|&child| self.edge(child) == Some(edge))
            .unwrap_or_else(|| {
                let id = NodeId(self.0.len());
                self.0[edge.parent.0].children.push(id);
                self.0.push(Node {
                    edge: Some(edge),
                    children: Vec::new(),
                });
                id
            })
    }

    /// The nodes after each play that leads to this one, unless it is not in the tree.
    pub fn path(&self, id: NodeId) -> Option<Vec<NodeId>> {
        let upwards = successors(Some(id), |&id| Some(self.edge(id)?.parent));
        let mut path: Vec<NodeId> = upwards.collect();
        path.pop_if(|top| *top == NodeId::START)?;
        path.reverse();
        Some(path)
    }

    /// The plays of some nodes.
    pub fn plays(&self, nodes: &[NodeId]) -> Vec<Play> {
        let edges = nodes.iter().filter_map(|&id| self.edge(id));
        edges.map(|edge| edge.play).collect()
    }

    /// The rest of a node's own line. From the start, that is the main line.
    pub fn line_after(&self, id: NodeId) -> Vec<NodeId> {
        let first_child = |&id: &NodeId| self.children(id).first().copied();
        successors(first_child(&id), first_child).collect()
    }

    /// Makes the line through a node the main line.
    pub fn promote(&mut self, id: NodeId) {
        let mut parent = NodeId::START;
        for node in self.path(id).unwrap_or_default() {
            self.0[parent.0]
                .children
                .sort_by_key(|&child| child != node);
            parent = node;
        }
    }

    /// Deletes a play and all that follows it.
    pub fn delete(&mut self, id: NodeId) {
        if let Some(edge) = self.0[id.0].edge.take() {
            self.0[edge.parent.0].children.retain(|&child| child != id);
        }
    }

    /// Every play in the order of chess notation: a play, then its alternatives with all that
    /// follows them, and then the rest of its own line.
    pub fn reading_order(&self) -> Vec<Visit> {
        enum Next {
            Play { opens: bool },
            Sequel,
        }
        let mut visits = Vec::new();
        let mut stack = vec![(Next::Sequel, NodeId::START, 0, 0)];
        while let Some((next, id, number, depth)) = stack.pop() {
            match (next, self.children(id)) {
                (Next::Play { opens }, _) => visits.extend(self.edge(id).map(|edge| Visit {
                    id,
                    edge,
                    number,
                    depth,
                    opens,
                })),
                (Next::Sequel, []) => {}
                (Next::Sequel, [first, others @ ..]) => {
                    stack.push((Next::Sequel, *first, number + 1, depth));
                    for &other in others.iter().rev() {
                        stack.push((Next::Sequel, other, number + 1, depth + 1));
                        stack.push((Next::Play { opens: true }, other, number + 1, depth + 1));
                    }
                    stack.push((Next::Play { opens: false }, *first, number + 1, depth));
                }
            }
        }
        visits
    }

    /// Every whole line from the start, the main line first. Adding them to an empty tree in this
    /// order builds this tree again.
    pub fn lines(&self) -> Vec<Vec<Play>> {
        let (mut lines, mut stack) = (Vec::new(), vec![NodeId::START]);
        while let Some(id) = stack.pop() {
            match self.children(id) {
                [] => lines.push(self.plays(&self.path(id).unwrap_or_default())),
                children => stack.extend(children.iter().rev()),
            }
        }
        lines
    }
}
