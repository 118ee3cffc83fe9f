//! The sites' trees, with the storms, glints and names that mark them.

use std::cmp::Reverse;
use std::sync::Arc;

use paint::{Draw, Frame};

use super::canopy::Canopy;
use super::glints::Glints;
use super::hillside::Hillside;
use super::labels::Labels;
use super::planting::{Tree, plant};
use super::portrait::{Order, Portrait};
use super::roster::Entry;
use super::storms::Storms;
use super::sway::Sway;
use super::{GroveOptions, studio};
use crate::land::Colors;
use crate::wind::Wind;

pub(super) struct Wood {
    pub options: GroveOptions,
    /// In the order of the list.
    pub trees: Vec<Tree>,
    canopy: Canopy,
    sway: Sway,
    storms: Storms,
    labels: Labels,
    /// The glints and the labels, once they are arranged.
    marks: Option<(Glints, Draw)>,
}

impl Wood {
    /// Its trees have no portraits yet.
    pub fn new(entries: &[Entry], hillside: &Hillside, options: GroveOptions) -> Self {
        let (view, trees) = (&hillside.view, plant(entries, hillside, options.land));
        Self {
            sway: Sway::new(view, hillside.tree_height(0.6)),
            storms: Storms::new(&trees, view),
            labels: Labels::new(&trees, view, options.names),
            canopy: Canopy::default(),
            marks: None,
            options,
            trees,
        }
    }

    /// Each site keeps the portrait that it had until a better one is ready.
    pub fn inherit(&mut self, old: Self) {
        for tree in &mut self.trees {
            let own = old.trees.iter().find(|it| it.entry.id == tree.entry.id);
            tree.portrait = own.and_then(|it| it.portrait.clone());
        }
        self.canopy = old.canopy;
    }

    /// Gives trees the portraits that they should have, if those have arrived or are kept. Returns
    /// whether any got one, and the orders for the rest, the most wanted first.
    pub fn hang(
        &mut self,
        arrived: &[Arc<Portrait>],
        order_for: impl Fn(&Tree) -> Order,
    ) -> (bool, Vec<Order>) {
        let (mut has_changed, mut lacking) = (false, Vec::new());
        for tree in &mut self.trees {
            let order = order_for(tree);
            if tree.portrait.as_ref().is_some_and(|it| it.order == order) {
                continue;
            }
            let found = arrived.iter().find(|it| it.order == order).cloned();
            if let Some(portrait) = found.or_else(|| studio::kept(&order)) {
                tree.portrait = Some(portrait);
                has_changed = true;
            } else {
                let rank =
                    (tree.portrait.is_some(), tree.entry.state.urgency(), Reverse(tree.depth));
                lacking.push((rank, order));
            }
        }
        lacking.sort_by_key(|(rank, _)| *rank);
        (has_changed, lacking.into_iter().map(|(_, order)| order).collect())
    }

    /// It must be lit again afterwards.
    pub fn arrange(&mut self, hillside: &Hillside) {
        self.canopy.arrange(&self.trees, hillside, &self.sway);
        self.storms.gather(&self.trees);
        let names = self.labels.arrange(&self.trees, &self.storms);
        self.marks = Some((Glints::new(&self.trees, &hillside.view), names));
    }

    pub fn relight(&mut self, colors: &Colors, hillside: &Hillside) {
        self.canopy.relight(colors, hillside);
        self.storms.relight(colors.light);
    }

    /// `grass` draws what grows before the trees.
    pub fn draw(&self, frame: &mut Frame, wind: &Wind, grass: impl FnOnce(&mut Frame)) {
        let sway = frame.add_groups(self.sway.groups(wind));
        self.canopy.draw(frame, sway);
        grass(frame);
        self.storms.draw(frame, wind.time, |frame| self.canopy.draw_troubled(frame, sway));
        if let Some((glints, names)) = &self.marks {
            glints.draw(frame, wind.time);
            frame.add(names, 0);
        }
    }
}
