//! Goes through the members of an object as a library does, which no source shows. `weaver.rs` is for Mirror, and `processor.rs` for LiteNetLib.

use super::calls::Arguments;
use super::members::Place;
use super::value::{Function, Value};
use super::{Machine, Run};
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{FieldDecl, Method, TypeKind};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Libraries {
    /// Mirror's writers, each with its type, in the order in which Mirror finds them.
    pub(super) writers: OnceCell<Vec<(Ty, Member<Method>)>>,
    /// Whether no `BinaryWriter` or `BinaryReader` is given another encoding than UTF-8.
    pub(super) has_usual_encoding: OnceCell<bool>,
}

pub(super) fn function(method: Member<Method>) -> Value {
    Function::group(vec![method], Vec::new(), None)
}

impl Machine<'_> {
    pub(super) fn known_method(&self, name: &str) -> Option<Member<Method>> {
        self.program
            .classes_named(&"Known".into())
            .iter()
            .find(|class| class.is_known())?
            .ty()
            .methods(name)
            .pop()
    }

    /// Calls a method of `Known` that is written in C#.
    pub(super) fn call_known(&mut self, name: &str, values: &[Value]) -> Run<Option<Value>> {
        let callee = self.known_method(name).map(function).unwrap_or_default();
        self.call_value(&callee, &mut Arguments::of(values), false)
    }

    pub(super) fn call_reflection(&mut self, name: &str, values: &[Value]) -> Run<Option<Value>> {
        let refusal = match (name, values) {
            ("Weave", [writer, value]) => self.weave(writer, value)?,
            ("Properties", [_, value])
                if value.ty.class().is_some_and(|class| {
                    class.is_abstract() || self.is_only_a_constraint(class)
                }) =>
            {
                Some(format!("the bytes depend on which class of `{}` this is", value.ty))
            }
            ("Properties", [writer, value]) => {
                (self.outcome.subject, self.outcome.is_subject_sent) =
                    (value.ty.class().cloned(), false);
                self.members(
                    value,
                    |field| field.is_property && field.can_be_set,
                    |this, value| this.property(writer, value),
                )?
            }
            ("Property", [writer, value]) => self.property(writer, value)?,
            ("ReadAs", [_, bytes, object]) => match bytes.view().zip(object.ty.class()) {
                Some((view, class)) => {
                    self.read_as_written(view, class);
                    None
                }
                None => Some(format!("the members of `{}` are not known", object.ty)),
            },
            ("ReadSubscribed", [processor, _]) => self.read_subscribed(processor)?,
            _ => return Ok(None),
        };
        refusal
            .inspect(|reason| self.spoil(&values[usize::from(name == "ReadSubscribed")], reason));
        Ok(Some(Value::default()))
    }

    /// Whether the entry is generic, and its type parameter stands for any heir of `class`.
    fn is_only_a_constraint(&self, class: &Rc<Class>) -> bool {
        let method = &self.entry.method;
        let mut constraints = method.type_parameters.iter().flat_map(|each| &each.1);
        self.entry.choice.is_none()
            && constraints.any(|ty| self.program.resolve(ty, &method.scope).class() == Some(class))
    }

    /// Writes each public member that is `wanted`. It gives the reason if it cannot.
    pub(super) fn members(
        &mut self,
        object: &Value,
        wanted: impl Fn(&FieldDecl) -> bool,
        mut write: impl FnMut(&mut Self, &Value) -> Run<Option<String>>,
    ) -> Run<Option<String>> {
        let skips_protected = self.program.files_with("IsFamily").next().is_some();
        for ty in self.program.ancestors(&object.ty) {
            let Some(class) = ty.class() else {
                let is_interface = ty
                    .external_name()
                    .strip_prefix('I')
                    .is_some_and(|rest| rest.starts_with(char::is_uppercase));
                if is_interface && ty != object.ty {
                    continue;
                }
                return Ok(Some(format!("the members of `{ty}` are not known")));
            };
            if let Some(site) = class.damage() {
                return Ok(Some(format!("`{ty}` has a syntax error at {site}")));
            } else if class.kind == TypeKind::Interface {
                continue;
            }
            self.outcome.files.extend(class.parts.iter().map(|part| part.0.text.name.clone()));
            for field in ty
                .fields()
                .into_iter()
                .filter(|field| !field.modifiers.is_static() && wanted(field))
            {
                let shared = ["protected", "internal"]
                    .iter()
                    .filter(|word| !field.is_property && field.modifiers.has(word))
                    .count();
                if shared == 1 && !self.has_the_weaver() {
                    return Ok(Some(format!(
                        "only some versions of Mirror write `{}`, which is not public: add the folder with Mirror's source",
                        field.name
                    )));
                } else if field.modifiers.has("public") || shared > usize::from(skips_protected) {
                    let (site, value) = (
                        field.scope.site(field.line),
                        self.load(&Place::Field(Some(object.clone()), field))?,
                    );
                    // Bytes are written with their length, whatever one caller has put into them.
                    let value = match value.view().filter(|&view| !self.is_blank(view)) {
                        Some(_) => {
                            Value { path: value.path.clone(), ..self.new_unknown(&value.ty, &[]) }
                        }
                        None => value,
                    };
                    if let Some(reason) = write(self, &value)? {
                        return Ok(Some(format!("{reason} (for the member at {site})")));
                    }
                }
            }
        }
        Ok(None)
    }
}
