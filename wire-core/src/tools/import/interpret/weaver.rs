//! What Mirror's code generator writes for a type.

use super::calls::Arguments;
use super::reflection::function;
use super::value::Value;
use super::{Machine, Run, Term};
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{FieldDecl, Method, Stmt, StmtKind, TypeKind, TypeRef};
use std::rc::Rc;

fn is_sent_by_mirror(field: &FieldDecl) -> bool {
    !field.is_property && field.modifiers.attribute("NonSerialized").is_none()
}

fn is_in_mirror(class: &Class) -> bool {
    class.decl().namespace == "Mirror"
}

impl Machine<'_> {
    /// Mirror's generated code fills in `Writer<T>.write`.
    pub(super) fn mirror_writer(&self, field: &Member<FieldDecl>) -> Option<Value> {
        (field.scope.class.full_name == "Mirror.Writer" && &*field.name == "write")
            .then(|| self.known_method("Generated").map(function))?
    }

    pub(super) fn has_the_weaver(&self) -> bool {
        !self.program.classes_named(&"Writers".into()).is_empty()
    }

    /// An old Mirror fills in a message's `Serialize` if that is empty.
    pub(super) fn is_left_to_mirror(
        &self,
        method: &Member<Method>,
        receiver: Option<&Rc<Class>>,
    ) -> bool {
        let is_a_message = |class: &Rc<Class>| {
            self.program.ancestors(&class.ty()).iter().any(|base| {
                base.class().is_some_and(|base| base.full_name == "Mirror.IMessageBase")
            })
        };
        &*method.name == "Serialize"
            && matches!(&method.body, Some(Stmt { kind: StmtKind::Block(all), .. }) if all.is_empty())
            && receiver.is_some_and(is_a_message)
    }

    pub(super) fn weave_fields(&mut self, writer: &Value, message: &Value) -> Run {
        let has_a_base = self.program.ancestors(&message.ty)[1..].iter().any(|base| {
            base.class().is_some_and(|base| base.kind == TypeKind::Class && !is_in_mirror(base))
        });
        let refusal = match has_a_base {
            true => {
                Some("the versions of Mirror differ in what they write for a base class".into())
            }
            false => {
                self.members(message, is_sent_by_mirror, |this, field| this.weave(writer, field))?
            }
        };
        refusal.inspect(|reason| self.spoil(writer, reason));
        Ok(Value::default())
    }

    fn writers(&self) -> &[(Ty, Member<Method>)] {
        self.shared.libraries.writers.get_or_init(|| {
            let methods = self
                .program
                .files_with("NetworkWriter")
                .filter(|file| file.code.text.contains("this "))
                .flat_map(|file| self.program.bodies_in(file));
            let typed = |method: Member<Method>| {
                let [writer, value] = &method.parameters[..] else { return None };
                let ty = |ty: &TypeRef| self.program.resolve(ty, &method.scope);
                let is_writer = writer.is_this
                    && ty(&writer.ty).to_string() == "NetworkWriter"
                    && ty(&method.returns) == Ty::Void;
                let class = &method.scope.class;
                (is_writer
                    && !self.program.is_replaced(class)
                    && (!class.is_known() || !self.program.has_source_of("Mirror.NetworkWriter")))
                .then(|| (ty(&value.ty), method.clone()))
            };
            let mut writers: Vec<_> = methods.filter_map(typed).collect();
            writers.sort_by_key(|(_, method)| !is_in_mirror(&method.scope.class));
            writers
        })
    }

    pub(super) fn weave(&mut self, writer: &Value, value: &Value) -> Run<Option<String>> {
        // A client and a server may each have their own copy of Mirror.
        let takes_it = |each: &&(Ty, Member<Method>)| {
            let own = self.program.resolve(&each.1.parameters[0].ty, &each.1.scope);
            own.class()
                .is_none_or(|class| class.is_known() || self.program.inherits(&writer.ty, class))
        };
        let writers: Vec<_> = self.writers().iter().filter(takes_it).cloned().collect();
        let fitting: Vec<&Member<Method>> = writers
            .iter()
            .filter(|(ty, method)| *ty == value.ty && method.type_parameters.is_empty())
            .map(|each| &each.1)
            .collect();
        let has_priority =
            |method: &&Member<Method>| method.modifiers.attribute("WeaverPriority").is_some();
        // From the version that has this attribute, the first writer counts. Before that, it was the last.
        let chosen = match writers.iter().any(|(_, method)| has_priority(&method)) {
            true => fitting.iter().copied().rfind(has_priority).or(fitting.first().copied()),
            false => fitting.last().copied(),
        };
        let collection = ["Array", "List", "HashSet", "ArraySegment"].into_iter().find(|&name| {
            name == value.ty.external_name() || name == "Array" && matches!(value.ty, Ty::Array(_))
        });
        let generic = collection
            .and_then(|name| {
                writers.iter().find(|each| each.1.name.strip_prefix("Write") == Some(name))
            })
            .map(|each| &each.1);
        let inherited = writers.iter().find(|(ty, _)| {
            ty.to_string() == "NetworkBehaviour"
                && ty.class().is_some_and(|base| self.program.inherits(&value.ty, base))
        });
        if fitting
            .iter()
            .filter(|method| {
                !is_in_mirror(&method.scope.class)
                    && chosen.is_some_and(|chosen| {
                        !Rc::ptr_eq(&chosen.scope.file, &method.scope.file)
                            && !is_in_mirror(&chosen.scope.class)
                    })
            })
            .count()
            > 0
        {
            return Ok(Some(format!(
                "`{}` has writers in several files, and Mirror may take any of them",
                value.ty
            )));
        } else if let Some(method) = chosen.or(generic).or(inherited.map(|each| &each.1)).cloned() {
            let called = self.call_value(
                &function(method),
                &mut Arguments::of(&[writer.clone(), value.clone()]),
                false,
            )?;
            return Ok(called
                .is_none()
                .then(|| format!("Mirror's writer for `{}` is not understood", value.ty)));
        } else if let Some(class) = value.ty.as_enum() {
            return self
                .weave(writer, &Value { ty: Ty::Int(class.enum_integer()), ..value.clone() });
        } else if self.weaving.contains(&value.ty)
            || value.ty.class().is_none_or(|class| {
                class.is_known() && class.decl().namespace != "Steamworks" || class.is_abstract()
            })
        {
            return Ok(Some(format!(
                "Mirror has no writer for `{}` that we know, or it contains itself",
                value.ty
            )));
        }
        // An old weaver takes an object to be there.
        let has_a_flag = value.ty.can_be_null()
            && (!self.has_the_weaver()
                || self.program.files_with("WriteNullCheck").next().is_some());
        let (is_there, mut refusal) =
            (if has_a_flag { self.terms.not(self.is_null(value)) } else { Term::ONE }, None);
        if has_a_flag {
            self.weave(writer, &Value::test(is_there))?;
        }
        self.weaving.push(value.ty.clone());
        let mut write = |this: &mut Self| {
            refusal =
                this.members(value, is_sent_by_mirror, |this, field| this.weave(writer, field))?;
            Ok(Value::default())
        };
        let result = self.fork(is_there, &mut write, &mut |_| Ok(Value::default()));
        self.weaving.pop();
        result.map(|_| refusal)
    }
}
