//! Decides which methods to run, and collects what the runs write and read.

mod dispatchers;
mod inlets;
mod mirror;
mod outlets;
mod sides;

pub(super) use sides::{Sides, side_in_the_name};

use super::interpret::{
    Choice, Dispatch, Entry, Flow, Form, Interpreter, Label, Node, Outcome, Piece, Term, Trace,
};
use super::names::{BYTE_WORDS, Class, Member, Program, Ty};
use super::source::{Fault, File, Site};
use super::syntax::{CONSTRUCTOR, Method, Name, TypeRef};
use crate::describe::Side;
use dispatchers::Dispatcher;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

/// How far the callers of a method that writes are followed, to find the id and the socket.
const MOST_CALLERS: usize = 4;
const MOST_TESTS_FOR_AN_ID: usize = 4;

/// One trace, and the run that gave it.
pub(super) struct Finding {
    pub(super) trace: Trace,
    pub(super) run: Rc<Outcome>,
    pub(super) entry: Member<Method>,
    /// The class that the run supposed an object to have.
    pub(super) supposed: Option<Rc<Class>>,
    /// Whether that object is the entry's own.
    pub(super) is_own: bool,
    /// The number of parameters of the constructor that the object was supposed to come from.
    pub(super) constructor: Option<usize>,
    /// The id for which a reader was run.
    pub(super) case: Option<(i128, Option<Label>)>,
    /// Whether that id was read from the same bytes, and not given beside them.
    pub(super) reads_id: bool,
    /// Who sends it, where a library says so.
    pub(super) senders: Vec<Side>,
    /// Why it is not known what becomes of the bytes after their queue.
    pub(super) transport_fault: Option<Fault>,
}

impl Finding {
    pub(super) fn is_reader(&self) -> bool {
        self.trace.flow == Flow::Read
    }

    /// Whether the bytes are as they leave the program.
    pub(super) fn is_sent(&self) -> bool {
        matches!(self.trace.flow, Flow::Sent { .. } | Flow::Handed)
    }

    /// Whether it was followed all the way, and not only to code that is not in the project.
    pub(super) fn is_at_a_socket(&self) -> bool {
        matches!(self.trace.flow, Flow::Sent { .. })
    }

    pub(super) fn is_sent_or_read(&self) -> bool {
        self.is_sent() || self.is_reader()
    }

    /// Whether it is a handler that gets its message in whichever way the library has received that.
    pub(super) fn is_called_by_a_library(&self) -> bool {
        self.is_reader() && self.case.is_some() && !self.senders.is_empty()
    }

    pub(super) fn fault(&self) -> Option<&Fault> {
        let own = self.trace.pieces.iter().flat_map(Piece::walk).find_map(|piece| {
            if let Form::Fault(fault) = &piece.form { Some(fault) } else { None }
        });
        let is_cut_short = matches!(self.trace.flow, Flow::Appended | Flow::Read);
        own.or(self.run.limit.as_ref().filter(|_| is_cut_short)).or(self
            .run
            .doubt
            .as_ref()
            .filter(|_| self.trace.pieces.is_empty()))
    }
}

struct Survey<'a, 'p> {
    interpreter: &'a Interpreter<'p>,
    program: &'p Program,
    findings: Vec<Finding>,
    dispatchers: Vec<Dispatcher>,
}

/// The files that name a buffer of any kind.
pub(super) fn files_with_bytes(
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
pub(super) fn damage(program: &Program, files: &[Rc<File>]) -> Vec<Fault> {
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

/// A class for packets that several of the game's classes take, and that neither the project nor we have.
pub(super) fn missing_writer(program: &Program) -> Option<Fault> {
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
        let first = bodies
            .first()
            .filter(|first| bodies.iter().any(|other| other.scope.class != first.scope.class))?;
        Some(first.scope.site(first.line).fault(format!(
            "`{word}` is not in these folders, and is not from a library that the importer knows"
        )))
    })
}

pub(super) fn survey(
    interpreter: &Interpreter<'_>,
    files: &[Rc<File>],
    progress: &mut dyn FnMut(usize),
) -> Vec<Finding> {
    let program = interpreter.program;
    let mut survey = Survey { interpreter, program, findings: Vec::new(), dispatchers: Vec::new() };
    let (mut seen, mut called) = (HashSet::new(), BTreeSet::new());
    for (done, file) in files.iter().enumerate() {
        for method in
            program.bodies_in(file).into_iter().filter(|method| program.touches_bytes(method))
        {
            called.extend(survey.visit(&method, &mut seen));
        }
        progress(done + 1);
    }
    // What is given to LiteNetLib's processor becomes bytes, though the code names none.
    called.extend(processor_fields(program));
    let mut followed = HashSet::new();
    for _ in 0..MOST_CALLERS {
        interpreter.senders.borrow_mut().extend(called.iter().cloned());
        for name in std::mem::take(&mut called)
            .into_iter()
            .filter(|name: &String| followed.insert(name.clone()))
        {
            called.extend(
                program
                    .bodies_with(&name)
                    .iter()
                    .filter_map(|method| survey.visit(method, &mut seen)),
            );
        }
    }
    survey.visit_other_ids(&mut seen);
    let filled = survey
        .findings
        .iter()
        .filter_map(|finding| Some(finding.run.queued_input.as_ref()?.queue.clone()));
    for queue in filled.chain(outlets::queues(&survey.findings)).collect::<Vec<_>>() {
        program
            .bodies_with(&queue.field)
            .iter()
            .for_each(|method| drop(survey.visit(method, &mut seen)));
    }
    survey.run_dispatchers();
    survey.read_subscribed();
    inlets::follow_queues(&mut survey.findings, &interpreter.terms);
    outlets::follow_queues(&mut survey.findings, &interpreter.terms);
    survey.findings.extend(mirror::messages(interpreter));
    survey.findings
}

/// The names of the fields that have LiteNetLib's processor, or an heir of that.
fn processor_fields(program: &Program) -> Vec<String> {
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

/// A unit test makes bytes that are never sent, and some that are wrong on purpose.
fn is_a_test(class: &Class) -> bool {
    let attributes = ["Test", "TestCase", "UnityTest", "TestMethod", "Fact", "Theory"];
    class
        .decl()
        .methods
        .iter()
        .any(|method| attributes.iter().any(|name| method.modifiers.attribute(name).is_some()))
}

impl Survey<'_, '_> {
    /// Runs `method`. If its callers may know more of what it writes, it gives the name that they use.
    fn visit(&mut self, method: &Member<Method>, seen: &mut HashSet<usize>) -> Option<String> {
        let (program, class, first) = (self.program, &method.scope.class, self.findings.len());
        if method.body.is_none()
            || class.is_in_library()
            || is_a_test(class)
            || !seen.insert(method.key())
        {
            return None;
        }
        let dispatch = if self.id_in_attribute(method).is_some() {
            Dispatch::Never
        } else {
            Dispatch::Explore
        };
        let entry = Entry { dispatch, ..Entry::of(method.clone()) };
        let is_serializer = !method.modifiers.is_static()
            && &*method.name != CONSTRUCTOR
            && program.is_serializer(method);
        if !is_serializer || !program.is_message(class) {
            self.run(entry.clone());
        }
        // A base class may have a message's whole writer, or helpers that are no message at all.
        let is_inherited = is_serializer
            && (method.is_virtual()
                || method.modifiers.has("public") && method.parameters.len() < 2);
        let heirs = if is_inherited { program.heirs(class) } else { Rc::default() };
        let inherits = |heir: &&Rc<Class>| {
            let found = program
                .methods(&heir.ty(), &method.name)
                .into_iter()
                .find(|each| each.parameters.len() == method.parameters.len());
            found.is_some_and(|found| found.key() == method.key())
        };
        for class in [class]
            .into_iter()
            .filter(|class| is_serializer && !class.is_abstract())
            .chain(heirs.iter().filter(inherits))
            .filter(|class| program.is_message(class))
        {
            self.run_as(&entry, self.interpreter.this(), class);
        }
        let is_open = |finding: &Finding| {
            let is_id = |piece: &Piece| {
                piece.about.label.as_ref().is_some_and(|label| {
                    label.name.is_some()
                        || piece.number().is_some_and(|id| self.interpreter.terms.is_constant(id.0))
                })
            };
            let start = || finding.trace.pieces.iter().take(4);
            let marked =
                start().find(|piece| piece.about.label.as_ref().is_some_and(|label| label.is_id));
            let has_id = marked.map_or_else(|| start().any(is_id), is_id);
            match finding.trace.flow {
                Flow::Sent { .. } | Flow::Handed => {
                    !has_id
                        || finding.supposed.is_some()
                        || finding.trace.pieces.iter().any(|piece| piece.is_fault())
                }
                Flow::Returned | Flow::Appended => true,
                Flow::Lost | Flow::Read => false,
            }
        };
        let name = if &*method.name == CONSTRUCTOR { &class.name } else { &method.name };
        self.findings[first..].iter().any(is_open).then(|| name.to_string())
    }

    /// Code that names an id may be too far from the socket to be found by its calls, as behind an event.
    fn visit_other_ids(&mut self, seen: &mut HashSet<usize>) {
        let sent = self.findings.iter().filter(|finding| finding.is_sent());
        let labels: Vec<&Label> = sent
            .filter_map(|finding| {
                finding
                    .trace
                    .pieces
                    .iter()
                    .take(4)
                    .filter_map(|piece| piece.about.label.as_ref())
                    .find(|label| label.in_enum().is_some())
            })
            .collect();
        let enums: BTreeMap<usize, Rc<Class>> = labels
            .iter()
            .filter_map(|label| label.in_enum())
            .map(|owner| (owner.id, owner.clone()))
            .collect();
        let found: HashSet<Name> = labels.iter().filter_map(|label| label.name.clone()).collect();
        self.interpreter.id_enums.borrow_mut().extend(enums.keys());
        for owner in enums.values() {
            let others: Vec<Name> = owner
                .ty()
                .fields()
                .iter()
                .map(|member| member.name.clone())
                .filter(|name| !found.contains(name))
                .collect();
            let passes_one = |method: &Member<Method>| {
                method.passed_members(&owner.name).any(|(_, member)| others.contains(member))
            };
            for method in self.program.bodies_with(&owner.name).into_iter().filter(passes_one) {
                self.visit(&method, seen);
            }
        }
    }

    /// LiteNetLib reads each class that is subscribed to, even where we do not see how the bytes get to it.
    fn read_subscribed(&mut self) {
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

    /// Runs `entry` with `object` of this class and, if it writes, again for each constructor, which may set the id.
    fn run_as(&mut self, entry: &Entry, object: Term, class: &Rc<Class>) {
        let (program, first) = (self.program, self.findings.len());
        let with = |constructor| Entry {
            choice: Some(Choice { object, class: class.clone(), constructor }),
            ..entry.clone()
        };
        self.run(with(None));
        if self.findings[first..].iter().any(|finding| finding.trace.flow != Flow::Read) {
            let constructors = program
                .ancestors(&class.ty())
                .iter()
                .map(|ty| ty.methods(CONSTRUCTOR))
                .find(|all| !all.is_empty())
                .unwrap_or_default();
            let takes_no_bytes = |each: &Member<Method>| {
                !each.modifiers.is_static() && !Entry::of(each.clone()).has_input(program)
            };
            let sets_something = |each: &Member<Method>| {
                each.chained.is_some() || !each.mentions.assigned.is_empty()
            };
            constructors
                .into_iter()
                .filter(takes_no_bytes)
                .filter(sets_something)
                .for_each(|constructor| self.run(with(Some(constructor))));
        }
    }

    fn run(&mut self, entry: Entry) {
        let mut outcome = self.interpreter.run(&entry);
        if let Some(dispatcher) = self.as_dispatcher(&entry, &mut outcome) {
            return self.dispatchers.push(dispatcher);
        } else if let (Some((object, classes)), None) = (
            outcome
                .need
                .take()
                .filter(|need| !need.1.is_empty() && self.may_give_an_id(&entry, &outcome)),
            &entry.choice,
        ) {
            return classes.iter().for_each(|class| self.run_as(&entry, object, class));
        } else if let Some(heirs) = self.heirs_with_ids(&entry, &outcome) {
            return heirs
                .iter()
                .for_each(|heir| self.run_as(&entry, self.interpreter.this(), heir));
        } else if let Some(test) = self.test_for_the_id(&entry, &outcome) {
            let with =
                |fact| Entry { facts: [&entry.facts[..], &[fact]].concat(), ..entry.clone() };
            return [test, self.interpreter.terms.not(test)]
                .into_iter()
                .for_each(|fact| self.run(with(fact)));
        }
        let case = match &entry.dispatch {
            Dispatch::Case { id, label, .. } => Some((*id, label.clone())),
            Dispatch::Explore | Dispatch::Never => self.id_in_attribute(&entry.method),
        };
        let is_own =
            entry.choice.as_ref().is_some_and(|choice| choice.object == self.interpreter.this());
        let mut traces = std::mem::take(&mut outcome.traces);
        let is_a_handler = case.is_some() && !matches!(entry.dispatch, Dispatch::Case { .. });
        if !outcome.is_thrown
            && (is_a_handler && traces.iter().all(|trace| trace.flow != Flow::Read)
                || traces.is_empty()
                    && (is_own || outcome.limit.is_some() || outcome.doubt.is_some()))
        {
            let flow = if case.is_some() { Flow::Read } else { Flow::Appended };
            traces.push(Trace::new(Vec::new(), flow));
        }
        let (run, constructor) = (
            Rc::new(outcome),
            entry
                .choice
                .as_ref()
                .and_then(|choice| Some(choice.constructor.as_ref()?.parameters.len())),
        );
        let reads_id = matches!(entry.dispatch, Dispatch::Case { subject, .. } if self.interpreter.terms.sources(subject).input);
        for trace in traces {
            let reads_id = reads_id && trace.flow == Flow::Read;
            let senders = match trace.flow {
                Flow::Sent { sender, .. } => sender,
                Flow::Read => run.sender.or(riptide_sender(&entry.method)),
                _ => None,
            };
            let (case, supposed) = (
                case.clone().filter(|_| trace.flow == Flow::Read),
                entry.choice.as_ref().map(|choice| choice.class.clone()),
            );
            self.findings.push(Finding {
                trace,
                run: run.clone(),
                entry: entry.method.clone(),
                supposed,
                is_own,
                constructor,
                case,
                reads_id,
                senders: senders.into_iter().collect(),
                transport_fault: None,
            });
        }
    }

    /// A base class may send an id that each of its heirs gives it.
    fn heirs_with_ids(&self, entry: &Entry, outcome: &Outcome) -> Option<Rc<[Rc<Class>]>> {
        let this = self.interpreter.this();
        let is_its_id = |piece: &Piece| {
            let is_its_own = piece.number().is_some_and(|id| matches!(*self.interpreter.terms.node(id.0), Node::Member(holder, _) if holder == this));
            is_its_own && piece.about.ty.as_enum().is_some()
        };
        let starts_with_it = |trace: &Trace| {
            let mut start =
                trace.pieces.iter().take(3).take_while(|piece| piece.about.label.is_none());
            matches!(trace.flow, Flow::Sent { .. } | Flow::Handed) && start.any(is_its_id)
        };
        let heirs = (entry.choice.is_none() && outcome.traces.iter().any(starts_with_it))
            .then(|| self.program.heirs(&entry.method.scope.class))?;
        (!heirs.is_empty()).then(|| heirs.iter().cloned().collect())
    }

    /// As in `Write(isOn ? Id.On : Id.Off)`, where each result of the test gives another message.
    fn test_for_the_id(&self, entry: &Entry, outcome: &Outcome) -> Option<Term> {
        let terms = &self.interpreter.terms;
        let has_an_id =
            |pieces: &[Piece]| pieces.iter().take(2).any(|piece| piece.about.label.is_some());
        let test_in = |piece: &Piece| match &piece.form {
            Form::Choice(test, then, other) => {
                (has_an_id(then) && has_an_id(other)).then_some(*test)
            }
            Form::Number(value, _) if piece.about.label.is_some() => {
                terms.sum(*value).into_keys().flatten().find(|&each| terms.node(each).is_test())
            }
            _ => None,
        };
        let is_open = |piece: &&Piece| {
            piece.number().is_none_or(|number| {
                !terms.is_constant(number.0)
                    && (piece.about.label.is_none() || test_in(piece).is_some())
            })
        };
        let sent = outcome
            .traces
            .iter()
            .filter(|trace| matches!(trace.flow, Flow::Sent { .. } | Flow::Handed));
        let in_an_id = || {
            sent.into_iter()
                .find_map(|trace| trace.pieces.iter().take(2).take_while(is_open).find_map(test_in))
        };
        outcome
            .chooses_a_buffer
            .filter(|_| !outcome.is_clear())
            .or_else(in_an_id)
            .filter(|test| entry.facts.len() < MOST_TESTS_FOR_AN_ID && !entry.facts.contains(test))
    }

    /// Whether it is worth running again for each class: it makes a whole frame, and is not told the id.
    fn may_give_an_id(&self, entry: &Entry, outcome: &Outcome) -> bool {
        let terms = &self.interpreter.terms;
        let is_parameter = |piece: &Piece| {
            piece.number().is_some_and(|(value, _)| matches!(*terms.node(value), Node::Named(_)))
        };
        let is_whole = |trace: &Trace| {
            !matches!(trace.flow, Flow::Appended | Flow::Lost | Flow::Read)
                && !trace.pieces.iter().any(is_parameter)
        };
        let takes_the_class = entry.method.parameters.len() <= 2
            && outcome.traces.iter().any(|trace| {
                trace.flow == Flow::Appended
                    && trace.pieces.iter().any(|piece| piece.number().is_some())
            });
        // What a handler sends is found by runs of its own.
        let is_a_handler = matches!(entry.dispatch, Dispatch::Case { .. })
            && outcome.traces.iter().any(|trace| {
                trace.flow == Flow::Read && trace.pieces.iter().all(|piece| !piece.is_fault())
            });
        outcome.reads_subscribed
            || !is_a_handler && (takes_the_class || outcome.traces.iter().any(is_whole))
    }

    /// As in `[MessageHandler((ushort)Id.Chat)]`.
    fn id_in_attribute(&self, method: &Member<Method>) -> Option<(i128, Option<Label>)> {
        let is_handler = |name: &str| {
            ["Handler", "Message", "Packet", "Opcode", "OpCode"]
                .iter()
                .any(|word| name.contains(word))
        };
        let (_, arguments) =
            method.modifiers.attributes.iter().find(|(name, _)| is_handler(name))?;
        let returns = self.program.resolve(&method.returns, &method.scope);
        (returns == Ty::Void && Entry::of(method.clone()).has_input(self.program))
            .then(|| self.interpreter.attribute_value(method, arguments.first()?))?
    }
}

/// A handler on Riptide's server is also told which client sent the message.
fn riptide_sender(method: &Method) -> Option<Side> {
    method
        .modifiers
        .attribute("MessageHandler")
        .map(|_| if method.parameters.len() > 1 { Side::Client } else { Side::Server })
}
