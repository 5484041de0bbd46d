//! The networks that run together in one model.

use crate::design::{Design, TileKind};

/// Each is built as often as it has copies, and a *member* is one copy. Links are numbered member after member.
#[derive(Clone, Copy)]
pub struct Members<'a>(pub &'a [Design]);

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub design: &'a Design,
    pub index: usize,
    pub first_link: usize,
}

impl<'a> Members<'a> {
    pub fn all(self) -> impl Iterator<Item = Member<'a>> {
        let designs = self.0.iter().flat_map(|design| std::iter::repeat_n(design, design.copies()));
        designs.enumerate().scan(0, |next_link, (index, design)| {
            let first_link = std::mem::replace(next_link, *next_link + design.analysis.topology.links.len());
            Some(Member { design, index, first_link })
        })
    }

    pub fn copies_of(self, design: &'a Design) -> impl Iterator<Item = Member<'a>> {
        self.all().filter(move |member| std::ptr::eq(member.design, design))
    }

    /// Each link, by its number here: its member, and its id there.
    pub fn links(self) -> impl Iterator<Item = (Member<'a>, usize)> {
        self.all().flat_map(|member| (0..member.design.analysis.topology.links.len()).map(move |id| (member, id)))
    }

    /// Each router with its kind, copy after copy within each kind. Probes come in this order.
    pub fn routers(self) -> impl Iterator<Item = (Member<'a>, &'a TileKind, usize)> {
        let kinds = self.0.iter().flat_map(|design| design.kinds.iter().map(move |kind| (design, kind)));
        kinds.flat_map(move |(design, kind)| {
            self.copies_of(design)
                .flat_map(move |member| kind.routers.iter().map(move |&router| (member, kind, router)))
        })
    }
}
