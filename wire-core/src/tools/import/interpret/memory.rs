//! A struct that is copied to or from a buffer as it is in memory.

use super::value::{Value, View};
use super::{Form, Machine, Piece, Term};
use crate::dialect::Endian;
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::{Expr, FieldDecl, TypeKind};

/// A struct that contains itself does not compile, but must not be followed for ever.
const DEEPEST_STRUCT: usize = 4;

type Typed = (Member<FieldDecl>, Ty);

impl Machine<'_> {
    /// The fields of a struct that the compiler keeps in their order, and whether it has `Pack = 1`.
    fn fields_in_memory(&self, ty: &Ty) -> Option<(Vec<Typed>, bool)> {
        let class = ty
            .class()
            .filter(|class| class.kind == TypeKind::Struct && class.damage().is_none())?;
        let is_packed = match class.attribute("StructLayout") {
            None => false,
            Some([kind, rest @ ..]) if &**kind.last_name()?.0 == "Sequential" => match rest {
                [] => false,
                [Expr::Assign(name, _, value)]
                    if &**name.last_name()?.0 == "Pack"
                        && matches!(**value, Expr::Integer(1, _)) =>
                {
                    true
                }
                _ => return None,
            },
            Some(_) => return None,
        };
        let stored =
            |field: &Member<FieldDecl>| !field.modifiers.is_static() && field.getter.is_none();
        let typed = |field: Member<FieldDecl>| {
            let ty = self.program.resolve(&field.ty, &field.scope);
            (!field.modifiers.has("fixed")).then_some((field, ty))
        };
        Some((ty.fields().into_iter().filter(stored).map(typed).collect::<Option<_>>()?, is_packed))
    }

    /// The size of each number in a `ty`, if there is no padding between them.
    fn sizes_in_memory(&self, ty: &Ty, depth: usize) -> Option<Vec<usize>> {
        if let Some(size) = ty.size() {
            return Some(vec![size]);
        }
        let (fields, is_packed) = self.fields_in_memory(ty).filter(|_| depth < DEEPEST_STRUCT)?;
        let each = fields.iter().map(|field| self.sizes_in_memory(&field.1, depth + 1));
        let sizes = each.collect::<Option<Vec<_>>>()?.concat();
        let first = *sizes.first()?;
        (is_packed || sizes.iter().all(|&size| size == first)).then_some(sizes)
    }

    pub(super) fn size_in_memory(&self, ty: &Ty) -> Option<usize> {
        Some(self.sizes_in_memory(ty, 0)?.iter().sum())
    }

    /// The marshaller has other sizes for a bool and a char, and we do not follow it into other structs.
    pub(super) fn marshalled_size(&self, ty: &Ty) -> Option<usize> {
        let is_plain = |ty: &Ty| ty.size().is_some() && !matches!(ty, Ty::Bool | Ty::Char);
        let has_plain_fields = || {
            self.fields_in_memory(ty)
                .is_some_and(|(fields, _)| fields.iter().all(|field| is_plain(&field.1)))
        };
        self.size_in_memory(ty).filter(|_| is_plain(ty) || has_plain_fields())
    }

    /// The fields of a struct whose size is known.
    fn parts_in_memory(&self, ty: &Ty) -> Option<Vec<Typed>> {
        Some(self.fields_in_memory(ty).filter(|_| self.size_in_memory(ty).is_some())?.0)
    }

    fn memory(&mut self, value: &Value, endian: Endian) -> Vec<Piece> {
        match (self.parts_in_memory(&value.ty), value.term()) {
            (_, Some(term)) if value.ty == Ty::Guid => {
                vec![self.piece_of(value, Form::Guid(term), self.terms.int(16))]
            }
            (Some(fields), _) => {
                let of_field = |(field, _): Typed| {
                    let part = self.load_field(Some(value), &field).unwrap_or_default();
                    self.memory(&part, endian)
                };
                fields.into_iter().flat_map(of_field).collect()
            }
            _ => vec![self.number_piece(value, endian)],
        }
    }

    /// A new buffer with the memory of `value`.
    pub(super) fn bytes_of(&mut self, value: &Value, endian: Endian) -> View {
        let pieces = self.memory(value, endian);
        self.buffer_of(pieces)
    }

    /// The number or struct at the start of `view`.
    pub(super) fn read_memory(&mut self, mut view: View, ty: &Ty, endian: Endian) -> Option<Value> {
        if *ty == Ty::Guid {
            let view = self.slice(view, Term::ZERO, Some(self.terms.int(16)));
            return Some(self.get_text(view, None));
        }
        let Some(fields) = self.parts_in_memory(ty) else {
            return Some(self.get_number(view, ty, endian));
        };
        let object = Value::of(self.make(ty), ty.clone());
        for (field, ty) in fields {
            let value = self.read_memory(view, &ty, endian)?;
            self.store_field(Some(&object), &field, value).ok()?;
            view = self.slice(view, self.terms.size(self.size_in_memory(&ty)?), None);
        }
        Some(object)
    }
}
