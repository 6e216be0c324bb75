//! The files that may have messages, and what they lack.

use crate::tools::import::names::{BYTE_WORDS, Member, Program};
use crate::tools::import::source::{Fault, File, Site};
use crate::tools::import::syntax::{Method, Name, TypeRef};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

/// The files that name a buffer of any kind.
pub(crate) fn files_with_bytes(
    program: &Program,
    progress: &mut dyn FnMut(usize),
) -> Vec<Rc<File>> {
    let mut words: Vec<String> = BYTE_WORDS.map(Into::into).into();
    let carriers = |file: &Rc<File>| {
        program
            .classes_in(file)
            .into_iter()
            .filter(|class| program.carries_bytes(&class.ty()))
            .map(|class| class.name.to_string())
    };
    words.extend(program.files.iter().filter(|file| file.text.is_known).flat_map(carriers));
    let (mut files, mut seen) = (BTreeMap::new(), HashSet::new());
    while let Some(word) = words.pop() {
        for file in program
            .files_with(&word)
            .filter(|file| !file.text.is_known)
            .filter(|_| !seen.contains(&word))
        {
            if files.insert(&file.text.name, file.clone()).is_none() {
                words.extend(carriers(file));
                progress(files.len());
            }
        }
        seen.insert(word);
    }
    files.into_values().collect()
}

/// The syntax errors outside of methods that may hide a message.
pub(crate) fn damage(program: &Program, files: &[Rc<File>]) -> Vec<Fault> {
    let is_buffer = |word: &Name| {
        BYTE_WORDS.contains(&&**word)
            || program.classes_named(word).iter().any(|class| program.carries_bytes(&class.ty()))
    };
    let own = files
        .iter()
        .filter(|file| !program.classes_in(file).iter().any(|class| class.is_in_library()));
    let damage = own.filter_map(|file| {
        Some(Site {
            file: file.clone(),
            line: file.unit().damage.iter().find(|each| each.1.iter().any(is_buffer))?.0,
        })
    });
    damage.map(|site| site.fault("a syntax error here may hide a message")).collect()
}

/// A class for packets that several of the game's classes take, and that neither the project nor we have. It gives those classes too.
pub(crate) fn missing_writer(program: &Program) -> Option<(BTreeSet<Name>, Fault)> {
    let is_for_text = |word: &str| {
        ["Text", "String", "Xml", "Json"].iter().any(|part| word.contains(part))
            || word == "StreamWriter"
    };
    let words: BTreeSet<&Name> = program
        .words()
        .filter(|word| {
            ["Writer", "Packet", "PacketStream"].iter().any(|end| word.ends_with(end))
                && !is_for_text(word)
        })
        .collect();
    words.into_iter().filter(|word| program.classes_named(word).is_empty()).find_map(|word| {
        let takes_it = |body: &Member<Method>| {
            body.parameters.iter().any(|each| each.ty == TypeRef::named(word))
                && !body.scope.class.decl().type_parameters.contains(word)
                && !body.type_parameters.iter().any(|each| each.0 == *word)
                && !body.scope.class.is_in_library()
        };
        let bodies: Vec<_> = program.bodies_with(word).into_iter().filter(takes_it).collect();
        let users: BTreeSet<Name> =
            bodies.iter().map(|body| body.scope.class.name.clone()).collect();
        let first = bodies.first().filter(|_| users.len() > 1)?;
        let reason = format!(
            "`{word}` is not in these folders, and is not from a library that the importer knows"
        );
        Some((users, first.scope.site(first.line).fault(reason)))
    })
}
