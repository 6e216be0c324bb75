//! Tells the code for the network from that for saved games, images and other files.

use super::versions::Version;
use crate::tools::import::interpret::Piece;
use crate::tools::import::names::{Class, Program, SOCKETS};
use crate::tools::import::source::File;
use std::collections::HashSet;
use std::rc::Rc;

pub(super) struct Network<'a> {
    program: &'a Program,
    /// The methods of the runs that pass through a library or a file with a socket, unless the project has neither.
    methods: Option<HashSet<usize>>,
    /// The buffers and the enums that frames are made with.
    classes: HashSet<usize>,
    /// The files that frames pass through.
    files: HashSet<&'a String>,
    with_sockets: HashSet<&'a String>,
}

pub(super) fn classes_of(version: &Version<'_>) -> impl Iterator<Item = usize> {
    let callers = version.finding.trace.pieces.iter().flat_map(Piece::callers);
    let buffers =
        callers.filter(|caller| caller.is_plumbing).map(|caller| &caller.method.scope.class);
    let owner = version.label.as_ref().and_then(|label| label.owner.as_ref());
    buffers.chain(owner).filter(|class| !class.is_known()).map(|class| class.id)
}

impl<'a> Network<'a> {
    pub(super) fn new(versions: &[Version<'a>], program: &'a Program) -> Self {
        let files = SOCKETS
            .iter()
            .flat_map(|word| program.files_with(word))
            .filter(|file| !file.text.is_known);
        let names: HashSet<&String> = files.map(|file| &file.text.name).collect();
        let near = versions.iter().map(|version| version.finding).filter(|finding| {
            !finding.run.assumed.is_empty()
                || finding.run.files.iter().any(|file| names.contains(file))
        });
        let methods: HashSet<usize> = near
            .flat_map(|finding| finding.run.called.iter().copied().chain([finding.entry.key()]))
            .collect();

        Self {
            program,
            methods: (!names.is_empty() || !methods.is_empty()).then_some(methods),
            classes: HashSet::new(),
            files: HashSet::new(),
            with_sockets: names,
        }
    }

    pub(super) fn note_frames(&mut self, versions: &[Version<'a>]) {
        let framed = || versions.iter().filter(|version| version.frame.is_some());
        self.classes = framed().flat_map(classes_of).collect();
        self.files = framed().flat_map(|version| &version.finding.run.files).collect();
    }

    pub(super) fn is_near_a_socket(&self, version: &Version<'_>) -> bool {
        self.methods.as_ref().is_none_or(|all| all.contains(&version.finding.entry.key()))
    }

    pub(super) fn has_a_socket(&self, file: &File) -> bool {
        self.with_sockets.contains(&file.text.name)
    }

    pub(super) fn has_frames_in(&self, file: &File) -> bool {
        self.files.contains(&file.text.name)
    }

    /// Whether the code for frames names a class that `class` inherits from.
    pub(super) fn takes(&self, class: &Rc<Class>) -> bool {
        let bases = self.program.ancestors(&class.ty()).split_off(1);
        let mut files = bases
            .iter()
            .filter_map(|base| base.class().filter(|base| !base.is_known()))
            .flat_map(|base| self.program.files_with(&base.name));
        files.any(|file| self.files.contains(&file.text.name))
    }

    pub(super) fn has(&self, version: &Version<'_>) -> bool {
        let finding = version.finding;
        finding.is_at_a_socket()
            || self.files.contains(&finding.entry.scope.file.text.name)
            || classes_of(version).any(|class| self.classes.contains(&class))
            || version.class.as_ref().is_some_and(|class| self.takes(class))
            || !finding.run.has_foreign_input && self.is_near_a_socket(version)
    }
}
