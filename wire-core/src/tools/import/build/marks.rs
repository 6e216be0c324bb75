//! A list that has no count, and ends at a mark or at a false flag.

use super::layout::{Extent, Layout, Part, Row, Shape};
use crate::describe::{Encoding, Int, IntType, Narrow};
use crate::dialect::{Count, Endian, Terminator};
use crate::tools::import::interpret::{Piece, Term, Terms};
use crate::tools::import::names::Ty;

impl Layout<'_> {
    /// Adds the `list` of `piece`, if the `next` piece is a constant in the place of an item's start.
    pub(super) fn add_marked(
        &mut self,
        row: &mut Row,
        list: &Shape,
        piece: &Piece,
        next: &Piece,
    ) -> bool {
        let Some(shape) = with_its_end(list, next, self.terms) else { return false };
        let mut about = piece.about.clone();
        if let (Shape::Text(..), Shape::List(_, chars, _)) = (&shape, list) {
            let path = chars[0].about.path.clone();
            about.path = path.and_then(|path| {
                if path.step.name().is_some() { Some(path) } else { path.start.clone() }
            });
        }
        self.push(row, shape, &about);
        true
    }
}

fn with_its_end(list: &Shape, next: &Piece, terms: &Terms) -> Option<Shape> {
    let (Shape::List(_, items, index @ Some(_)), (mark, int)) = (list, next.number()?) else {
        return None;
    };
    let (mark, first) =
        (terms.as_int(mark)?, items.first().filter(|first| first.conditions.is_empty())?);
    let is_alike =
        |own: Int| own.fixed_size().is_some() && (own.ty.size, own.form) == (int.ty.size, int.form);
    let is_a_char = mark == 0 && items.len() == 1 && first.about.ty == Ty::Char;
    let text = |encoding: Encoding| Some(Shape::Text(encoding, Extent::Nul));
    let (items, count) = match first.shape {
        Shape::Text(encoding, Extent::Char) if is_a_char => return text(encoding),
        Shape::Number(_, own) if !is_alike(own) || matches!(first.about.ty, Ty::Float(_)) => {
            return None;
        }
        Shape::Number(..) if is_a_char && int.ty.size == 1 => {
            return text(Encoding::Narrow(Narrow::Latin1));
        }
        Shape::Number(..) if is_a_char && int.ty.size == 2 => {
            return text(Encoding::Utf16(int.endian()?));
        }
        Shape::Number(Term::ONE, _)
            if mark == 0 && items.len() > 1 && [1, 4].contains(&int.ty.size) =>
        {
            let flag = Int { ty: IntType::unsigned(int.ty.size), ..int };
            (items[1..].to_vec(), Count::Flagged(flag))
        }
        Shape::Number(value, _) if first.about.ty != Ty::Bool && !terms.is_constant(value) => {
            (items.clone(), until(mark, int)?)
        }
        _ => return None,
    };
    Some(Shape::List(Extent::Marked(count), items, *index))
}

fn until(mark: i128, int: Int) -> Option<Count> {
    let mut bytes = mark.to_le_bytes()[..int.ty.size].to_vec();
    if int.endian() == Some(Endian::Big) {
        bytes.reverse();
    }
    Terminator::new(&bytes).map(Count::Until)
}

impl Part {
    /// Whether it has the same bytes as a string with a zero after it.
    pub(super) fn is_bytes_until_zero(&self) -> bool {
        matches!(&self.shape, Shape::List(Extent::Marked(Count::Until(end)), items, _) if items.len() == 1 && Some(*end) == Terminator::new(&[0]))
    }
}
