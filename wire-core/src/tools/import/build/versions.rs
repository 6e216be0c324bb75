//! A version is what one writer or reader says of a message. Several runs may pass through the same code, and
//! only the one that says most is kept.

use super::header::{Lead, leads};
use crate::describe::Side;
use crate::tools::import::interpret::{
    Caller, Flow, Form, Label, Path, Piece, Step, THIS, Term, Terms,
};
use crate::tools::import::names::{Class, Program};
use crate::tools::import::source::Site;
use crate::tools::import::survey::Finding;
use crate::tools::import::syntax::{CONSTRUCTOR, TypeRef};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Version<'f> {
    pub(super) finding: &'f Finding,
    pub(super) leads: Vec<Lead>,
    /// The position of its header among those of the protocol, and its id.
    pub(super) frame: Option<(usize, i128)>,
    pub(super) label: Option<Label>,
    /// What was written as the id, which may be a field.
    pub(super) id_term: Option<Term>,
    pub(super) body: &'f [Piece],
    pub(super) class: Option<Rc<Class>>,
    pub(super) senders: Vec<Side>,
    /// Whether the program is seen to send it, and does not only have the code for that.
    pub(super) is_used: bool,
    /// Whether another run got further with the same code.
    pub(super) is_inner: bool,
    /// Whether that run was only the writer of another class, which has this one as a field.
    pub(super) is_nested: bool,
}

impl Finding {
    /// Each method that wrote a piece, with the class of its object.
    fn methods(&self) -> HashSet<(usize, Option<usize>)> {
        let callers = self
            .trace
            .pieces
            .iter()
            .flat_map(Piece::callers)
            .filter(|caller| caller.outer.is_some());
        callers
            .flat_map(|caller| {
                [None, caller.receiver.as_ref().map(|class| class.id)]
                    .map(|class| (caller.method.key(), class))
            })
            .collect()
    }

    /// Whether the line that wrote its id runs again for another class, as when two messages are written straight to a socket.
    fn has_several_frames(&self) -> bool {
        let source = |piece: &Piece| {
            let caller = piece
                .about
                .stack
                .all()
                .find(|caller| !caller.is_plumbing)
                .filter(|_| piece.about.label.is_some())?;
            Some((
                (caller.method.key(), caller.line),
                caller.receiver.as_ref()?.id,
                caller.all().count(),
            ))
        };
        let mut sources = self.trace.pieces.iter().map(source);
        let Some(first) = sources.next().flatten().filter(|_| !self.is_reader()) else {
            return false;
        };
        sources.flatten().any(|later| {
            later.0 == first.0 && later.1 != first.1 && later.2 <= first.2 + 1 && !self.is_own
        })
    }

    /// Whether it is what a generic method would write for one class.
    pub(super) fn is_for_any_class(&self) -> bool {
        self.supposed.is_some() && !self.is_reader() && !self.entry.type_parameters.is_empty()
    }

    /// Mirror uses an extension of its writer or reader for each field of that type.
    fn is_for_a_field_of_mirror(&self) -> bool {
        let buffers = ["NetworkWriter", "NetworkReader"].map(TypeRef::named);
        self.entry
            .parameters
            .first()
            .is_some_and(|first| first.is_this && buffers.contains(&first.ty))
    }

    fn key(&self) -> (usize, Option<usize>) {
        (self.entry.key(), self.supposed.as_ref().filter(|_| self.is_own).map(|class| class.id))
    }

    /// Whether it writes or reads a member of the entry's object.
    pub(super) fn has_own_fields(&self) -> bool {
        let paths = self
            .trace
            .pieces
            .iter()
            .flat_map(Piece::walk)
            .filter_map(|piece| piece.about.path.as_ref());
        paths.into_iter().any(|path| path.steps()[0].0 == Step::Name(THIS.into()))
    }
}

impl<'f> Version<'f> {
    pub(super) fn all(findings: &'f [Finding], terms: &Terms) -> Vec<Self> {
        let new = |finding: &'f Finding| {
            let (leads, body) = (leads(finding, terms), &finding.trace.pieces[..]);
            let label = finding
                .case
                .as_ref()
                .and_then(|case| case.1.clone())
                .or_else(|| leads.iter().find(|lead| lead.is_named())?.label.clone());
            Self {
                finding,
                leads,
                frame: None,
                label,
                id_term: None,
                body,
                class: None,
                senders: finding.senders.clone(),
                is_used: finding.supposed.is_none(),
                is_inner: false,
                is_nested: false,
            }
        };
        let part_writers: HashSet<&usize> =
            findings.iter().flat_map(|finding| &finding.run.part_writers).collect();
        let is_a_part = |finding: &Finding| {
            finding.is_sent()
                && finding.supposed.is_none()
                && part_writers.contains(&finding.entry.key())
        };
        let mut versions: Vec<Self> = findings
            .iter()
            .filter(|finding| !finding.has_several_frames() && !is_a_part(finding))
            .map(new)
            .collect();
        let id = |version: &Self| {
            let has_length =
                version.leads.iter().any(|lead| lead.value.is_none() && !lead.is_no_length());
            version
                .leads
                .iter()
                .find(|lead| lead.is_named())
                .or(version
                    .leads
                    .iter()
                    .find(|lead| lead.value.is_some() && (has_length || lead.is_no_length())))?
                .value
        };
        let mut senders: HashMap<usize, HashSet<i128>> = HashMap::new();
        for version in versions.iter().filter(|version| {
            version.finding.is_sent()
                && version.finding.supposed.is_none()
                && version.finding.fault().is_none()
        }) {
            senders.entry(version.finding.entry.key()).or_default().extend(id(version));
        }
        // A caller of a method that sends a whole message can only narrow its values.
        versions.retain(|version| {
            let is_sender = |method: &(usize, Option<usize>)| {
                id(version)
                    .is_some_and(|id| senders.get(&method.0).is_some_and(|ids| ids.contains(&id)))
            };
            version.finding.is_reader() || !version.finding.methods().iter().any(is_sender)
        });
        let (mut written, mut dispatched, mut called) =
            (HashSet::new(), HashSet::<usize>::new(), HashSet::<usize>::new());
        for version @ Self { finding, .. } in &versions {
            if finding.is_reader() {
                called.extend(&finding.run.called);
                dispatched.extend(finding.run.called.iter().filter(|&&method| {
                    finding.case.is_some()
                        && !version.has_broken_header()
                        && method != finding.entry.key()
                }));
            } else if id(version).is_some()
                || finding.fault().is_some() && finding.trace.flow != Flow::Appended
            {
                written.extend(finding.methods());
            }
        }
        let own: HashSet<_> = versions
            .iter()
            .filter(|version| version.finding.is_own)
            .flat_map(|version| {
                let own = version.finding.key();
                version
                    .finding
                    .methods()
                    .into_iter()
                    .filter(move |method| method.1 == own.1 && method.0 != own.0)
            })
            .collect();
        for version in &mut versions {
            let finding = version.finding;
            version.is_inner = own.contains(&finding.key())
                || match finding.is_reader() {
                    true if finding.entry.modifiers.attribute("MessageHandler").is_some() => false,
                    true if finding.case.is_some() => dispatched.contains(&finding.entry.key()),
                    true => !finding.is_own && called.contains(&finding.entry.key()),
                    false => {
                        written.contains(&finding.key())
                            && (!finding.is_sent()
                                || id(version).is_none()
                                || finding.fault().is_some())
                    }
                };
            version.is_inner |= !finding.entry.type_parameters.is_empty()
                && finding.supposed.is_none()
                && finding.fault().is_some();
            version.is_inner |= finding.is_for_a_field_of_mirror();
            version.is_nested =
                version.is_inner && !finding.is_reader() && !own.contains(&finding.key());
        }
        versions
    }

    /// Whether the code before the choice by id was not understood.
    pub(super) fn has_broken_header(&self) -> bool {
        self.finding.reads_id && !self.leads.iter().any(Lead::is_id)
    }

    /// The class whose methods handle all of the body.
    pub(super) fn find_class(&self, program: &Program) -> Option<Rc<Class>> {
        let finding = self.finding;
        // A dispatcher has the body too, but it also has the id.
        let dispatchers: Vec<usize> = finding
            .trace
            .pieces
            .iter()
            .take(usize::from(finding.reads_id))
            .flat_map(|piece| piece.about.stack.all())
            .map(|caller| caller.method.key())
            .collect();
        let is_own = |caller: &&Caller| {
            (program.is_serializer(&caller.method) || &*caller.method.name == CONSTRUCTOR)
                && !dispatchers.contains(&caller.method.key())
        };
        let classes = |piece: &Piece| {
            piece
                .about
                .stack
                .all()
                .filter(is_own)
                .filter_map(|caller| caller.receiver.clone())
                .filter(|class| program.is_message(class))
                .collect::<Vec<_>>()
        };
        let mut own = self
            .body
            .iter()
            .filter(|piece| !matches!(piece.form, Form::Gap | Form::Fault(_)))
            .flat_map(Piece::walk)
            .filter(|piece| matches!(piece.form, Form::Repeat { .. }) || piece.walk().len() == 1)
            .map(classes)
            .peekable();
        let is_by_no_class = own.clone().all(|classes| classes.is_empty());
        let common = own.next().map(|first| {
            own.fold(first, |common, next| {
                common.into_iter().filter(|class| next.contains(class)).collect()
            })
        });
        let is_reflected =
            self.body.iter().flat_map(|piece| piece.about.stack.all()).any(|caller| {
                ["NetSerializer", "NetPacketProcessor"].contains(&&*caller.method.scope.class.name)
            });
        let subject = finding.trace.subject.clone().filter(|_| {
            is_by_no_class
                || is_reflected
                || finding.is_reader()
                    && self.body.len() < 2
                    && !self.body.iter().any(|piece| matches!(piece.form, Form::Repeat { .. }))
        });
        // A class that only has a method which makes some message inherits from nothing.
        let common = common.and_then(|common| {
            common
                .iter()
                .rfind(|class| program.ancestors(&class.ty()).len() > 1)
                .or(common.first())
                .cloned()
        });
        let supposed = finding.supposed.clone().filter(|_| {
            finding.case.is_none() && (finding.is_own || is_by_no_class) || is_reflected
        });
        let is_whole = finding.is_own && self.frame.is_none();
        (supposed.clone().filter(|_| is_whole))
            .or(subject.clone().filter(|_| is_reflected))
            .or(common)
            .or(supposed)
            .or(subject)
    }

    pub(super) fn id_enum(&self) -> Option<&Rc<Class>> {
        self.label.as_ref()?.in_enum()
    }

    /// Whether its class has code of its own for the body, and does not only inherit some.
    pub(super) fn has_own_code(&self) -> bool {
        let mut callers = self.body.iter().flat_map(Piece::callers);
        callers.any(|caller| Some(&caller.method.scope.class) == self.class.as_ref())
    }

    /// Whether its class only has the handler, and keeps the values somewhere else.
    pub(super) fn is_in_logic(&self) -> bool {
        let mut paths = self
            .body
            .iter()
            .flat_map(Piece::walk)
            .filter_map(|piece| piece.about.path.as_ref())
            .peekable();
        let is_own = |path: &Path| {
            path.steps()
                .iter()
                .rev()
                .skip(1)
                .take(3)
                .filter_map(|step| step.1.class())
                .any(|class| class.is_abstract() || Some(class) == self.class.as_ref())
        };
        self.finding.is_reader()
            && self.label_key().is_some()
            && paths.peek().is_some()
            && !paths.any(is_own)
    }

    /// The innermost method of the game's that handles all of it.
    pub(super) fn caller(&self) -> Option<&'f Caller> {
        let pieces = if self.body.is_empty() { &self.finding.trace.pieces[..] } else { self.body };
        let is_in_all = |caller: &&Caller| {
            pieces.iter().all(|piece| {
                piece.about.stack.all().any(|each| each.method.key() == caller.method.key())
            })
        };
        let is_helper = |caller: &&Caller| {
            caller.is_plumbing
                || caller.outer.is_some()
                    && self
                        .finding
                        .case
                        .as_ref()
                        .is_none_or(|_| caller.method.returns != TypeRef::named("void"))
                    && caller.method.parameters.len() > 1
                    && caller.method.mentions("BitConverter")
                    && pieces.len() < 3
        };
        pieces.last()?.about.stack.all().filter(is_in_all).find(|caller| !is_helper(caller))
    }

    pub(super) fn site(&self) -> Site {
        let own = self.class.as_ref().and_then(|class| {
            self.body
                .first()?
                .about
                .stack
                .all()
                .filter(|caller| caller.method.scope.class == *class)
                .last()
        });
        let method = own.or(self.caller()).map_or(&self.finding.entry, |caller| &caller.method);
        match &self.class {
            Some(class)
                if method.scope.file.text.is_known || method.scope.class.is_in_library() =>
            {
                class.site()
            }
            _ => method.scope.site(method.line),
        }
    }

    /// The name of its class, of its id, or of its method.
    pub(super) fn name(&self, is_class_shared: bool) -> String {
        let (class, label) = (
            self.class.as_ref().map(|class| &class.name),
            self.label.as_ref().and_then(|label| label.name.as_ref()),
        );
        let method = self.caller().map_or(&self.finding.entry, |caller| &caller.method);
        let method = if method.name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && !method.is_virtual()
            && method.scope.class.parts.iter().flat_map(|part| &part.1.methods).count() > 1
        {
            &method.name
        } else {
            &method.scope.class.name
        };
        class.filter(|_| !is_class_shared).or(label).or(class).unwrap_or(method).to_string()
    }
}
