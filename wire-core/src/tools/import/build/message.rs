//! From all versions of one message to its fields, or to the reason that it is left out.

use super::nesting::Nesting;
use super::stated::Stated;
use super::types::doc_of;
use super::versions::Version;
use super::{Builder, LeftOut};
use crate::describe::{Definition, Field, Struct};
use crate::tools::import::interpret::Piece;
use crate::tools::import::names::Class;
use crate::tools::import::source::Fault;
use crate::tools::schema::Schema;
use heck::ToUpperCamelCase;
use std::rc::Rc;

/// A version, with the part of its body that is still to be stated.
pub(super) type Rest<'v, 'f> = (&'v Version<'f>, &'f [Piece]);

pub(super) struct Message {
    pub(super) name: String,
    pub(super) doc: String,
    pub(super) fields: Vec<Field>,
}

impl Builder<'_> {
    /// `None` if it is left out, which has then been reported.
    pub(super) fn message(&mut self, versions: &[Rest<'_, '_>]) -> Option<Message> {
        let best = versions.iter().map(|each| each.0).min_by_key(|version| {
            (version.class.is_none(), version.label.is_none(), version.finding.is_reader())
        })?;
        let is_shared =
            best.class.as_ref().is_some_and(|class| self.shared_classes.contains(&class.id))
                || versions.iter().all(|each| each.0.class != best.class || each.0.is_in_logic());
        let name = best.name(
            is_shared
                || versions.iter().any(|each| each.0.class != best.class && each.0.class.is_some()),
        );
        let name = self.with_its_outer_class(name, best);
        let doc = best
            .class
            .as_ref()
            .filter(|_| !is_shared)
            .map_or_else(|| format!("From {}.", best.site().file.text.name), |class| doc_of(class));
        if self.options.skipped.contains(&name) {
            self.report.skipped.insert(name);
            return None;
        }
        self.report
            .files
            .extend(versions.iter().flat_map(|each| each.0.finding.run.files.iter().cloned()));
        let program = self.types.interpreter.program;
        let buffers = best
            .body
            .iter()
            .flat_map(|piece| piece.about.stack.all())
            .filter(|caller| caller.is_plumbing)
            .map(|caller| caller.method.scope.class.ty());
        let bases = best.class.iter().flat_map(|class| program.ancestors(&class.ty()).split_off(1));
        self.report.buffers.extend(buffers.chain(bases).map(|ty| ty.to_string()).filter(|name| {
            !["Stream", "MemoryStream", "Encoding", "Known", "IDisposable"].contains(&&name[..])
        }));
        self.report
            .assumed
            .extend(versions.iter().flat_map(|each| each.0.finding.run.assumed.iter().cloned()));
        let shared = best
            .label
            .as_ref()
            .and_then(|label| label.name.as_deref())
            .map_or(name.clone(), Into::into);
        let tagged = self.tagged(&shared, versions);
        let (name, doc) = if tagged.is_some() { (shared, String::new()) } else { (name, doc) };
        let fields = tagged.unwrap_or_else(|| {
            let stated = self.reconcile(&name, versions)?;
            let fields = self.fields(&name, &doc, &stated)?;
            self.report.imported.insert((name.clone(), best.frame.map(|frame| frame.1)));
            Ok(fields)
        });
        // Other classes with the same id are lost too.
        let writers = versions.iter().filter(|each| {
            each.0.is_used
                && each.0.has_own_code()
                && each.0.class != best.class
                && !each.0.finding.is_reader()
        });
        let names = writers
            .filter_map(|each| Some(each.0.class.as_ref()?.name.to_string()))
            .chain([name.clone()]);
        fields
            .map_err(|fault| {
                self.report
                    .left_out
                    .extend(names.map(|name| LeftOut { name, fault: fault.clone() }))
            })
            .ok()
            .map(|fields| Message { name, doc, fields })
    }

    /// Each of several classes may have its own `Request` inside it.
    fn with_its_outer_class(&self, name: String, version: &Version<'_>) -> String {
        let outer = |class: &Rc<Class>| class.outer.as_ref().map(|outer| outer.name.clone());
        let Some(own) = version.class.as_ref().filter(|class| *class.name == *name).and_then(outer)
        else {
            return name;
        };
        let namesakes = self.types.interpreter.program.classes_named(&name.as_str().into());
        if namesakes
            .iter()
            .filter(|class| !class.is_in_library())
            .filter_map(outer)
            .any(|other| other != own)
        {
            format!("{own}{name}")
        } else {
            name
        }
    }

    /// A condition cannot always reach into a struct, so the fields may have to stay side by side.
    fn fields(
        &mut self,
        name: &str,
        doc: &str,
        stated: &Stated<'_, '_>,
    ) -> Result<Vec<Field>, Fault> {
        let mut refusal = String::new();
        for makes_structs in [true, false] {
            let nested = Nesting { program: self.types.interpreter.program, makes_structs }
                .message(&stated.parts);
            let fields = self.types.fields(&nested, &name.to_upper_camel_case(), doc)?;
            let mut definitions = self.types.needed_by(&fields);
            definitions.insert(
                String::new(),
                Definition::Struct(Struct::new(String::new(), fields.clone())),
            );
            match Schema::new(definitions, None) {
                Ok(_) => return Ok(fields),
                Err(flaws) => {
                    refusal =
                        format!("`{}` {}", flaws[0].place.trim_start_matches('.'), flaws[0].message)
                }
            }
        }
        Err(stated.version.site().fault(format!("Wire cannot state this: {refusal}")))
    }
}
