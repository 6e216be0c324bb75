//! LiteNetLib's `NetPacketProcessor` makes bytes from objects, so the game's code names none.

use super::{Finding, Survey};
use crate::tools::import::interpret::Entry;
use crate::tools::import::names::{Class, Program};
use crate::tools::import::syntax::{Name, TypeRef};
use std::collections::HashSet;
use std::rc::Rc;

/// The names of the fields that have LiteNetLib's processor, or an heir of that.
pub(super) fn fields(program: &Program) -> Vec<String> {
    let processors = program.classes_named(&"NetPacketProcessor".into());
    let heirs = processors.iter().flat_map(|class| program.heirs(class).to_vec());
    let in_fields = |name: Name| {
        let files = program.files_with(&name).filter(|file| !file.text.is_known);
        let classes =
            files.flat_map(|file| program.classes_in(file)).filter(|class| !class.is_in_library());
        let fields = classes
            .flat_map(|class| class.ty().fields())
            .filter(|field| field.ty == TypeRef::named(&name));
        fields.map(|field| field.name.to_string()).collect::<Vec<_>>()
    };
    processors
        .iter()
        .cloned()
        .chain(heirs)
        .flat_map(|class| in_fields(class.name.clone()))
        .collect()
}

impl Survey<'_, '_> {
    /// An heir of the processor writes with its own `Write`, and so names no field.
    pub(super) fn visit_processors(&mut self, seen: &mut HashSet<usize>) {
        let processors = self.program.classes_named(&"NetPacketProcessor".into());
        for heir in processors
            .iter()
            .flat_map(|class| self.program.heirs(class).to_vec())
            .collect::<Vec<_>>()
        {
            heir.ty().bodies().iter().for_each(|method| drop(self.visit(method, seen)));
        }
    }

    /// LiteNetLib reads each class that is subscribed to, even where we do not see how the bytes get to it.
    pub(super) fn read_subscribed(&mut self) {
        let processors = self.program.classes_named(&"NetPacketProcessor".into());
        let has_own_ids = |class: &&Rc<Class>| {
            self.program.heirs(class).iter().any(|heir| {
                ["GetHash", "WriteHash"].iter().any(|name| !heir.ty().methods(name).is_empty())
            })
        };
        let model = processors.iter().find(|class| class.is_known()).filter(|class| {
            !has_own_ids(class)
                && self.program.files_with(&class.name).any(|file| !file.text.is_known)
        });
        let Some(method) = model.and_then(|class| class.ty().methods("ReadPacket").pop()) else {
            return;
        };
        let class_of = |finding: &Finding| {
            finding
                .supposed
                .as_ref()
                .filter(|_| {
                    finding.run.reads_as_written
                        && finding.trace.pieces.first().is_some_and(|id| id.about.label.is_some())
                })
                .map(|class| class.id)
        };
        let (read, entry): (HashSet<usize>, _) =
            (self.findings.iter().filter_map(class_of).collect(), Entry::of(method));
        if let Some((object, classes)) = self.interpreter.run(&entry).need {
            classes
                .iter()
                .filter(|class| !read.contains(&class.id))
                .for_each(|class| self.run_as(&entry, object, class));
        }
    }
}
