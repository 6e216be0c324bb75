//! Whether a reader takes the bytes that a writer gives.

use super::conditions::Expr;
use super::layout::{Extent, Part, Shape};
use crate::describe::{Encoding, Int, IntForm, Narrow};
use crate::tools::import::interpret::{Term, Terms};
use crate::tools::import::names::Ty;

/// An array up to this long is also the same as its items one by one.
const LONGEST_ROW: usize = 64;

/// The first place where they differ. One of them may have ended there.
pub(super) struct Difference<'p> {
    pub(super) written: Option<&'p Part>,
    pub(super) read: Option<&'p Part>,
}

/// The ids of the parts that have been matched: the writer's, and the reader's.
type Pairs = Vec<(usize, usize)>;

/// Whether a number and a length's prefix have the same bytes, whatever their signs.
fn is_sent_alike(number: &Int, prefix: &Int) -> bool {
    (number.form, number.ty.size) == (prefix.form, prefix.ty.size)
}

impl Part {
    fn fixed_size(&self) -> Option<usize> {
        let size = match &self.shape {
            Shape::Number(_, int) => int.fixed_size(),
            Shape::Guid => Some(16),
            Shape::Unused(size) | Shape::Text(_, Extent::Fixed(size)) => Some(*size),
            Shape::List(Extent::Fixed(count), items, _) => {
                items.iter().map(Self::fixed_size).sum::<Option<usize>>()?.checked_mul(*count)
            }
            _ => None,
        };
        size.filter(|_| self.conditions.is_empty())
    }

    pub(super) fn is_blob(&self) -> bool {
        matches!(self.shape, Shape::List(_, _, None))
    }

    /// For people.
    pub(super) fn describe(&self) -> String {
        let extent = |extent: &Extent| match extent {
            Extent::Prefix(counted) => format!(" after a {}", counted.prefix),
            Extent::Fixed(count) => format!(" of {count}"),
            _ => String::new(),
        };
        let what = match &self.shape {
            Shape::Number(..)
                if matches!(self.about.ty, Ty::Float(_) | Ty::Bool)
                    && self.about.scale.is_none() =>
            {
                format!("a {}", self.about.ty)
            }
            Shape::Number(_, int) => format!("a {int}"),
            Shape::Guid => "a Guid".into(),
            Shape::Text(encoding, own) => format!("a string in {encoding}{}", extent(own)),
            Shape::List(own, ..) => format!("a list{}", extent(own)),
            Shape::Sized(own, _) => format!("a value{}", extent(own)),
            Shape::Unused(size) => return format!("{size} unused bytes"),
        };
        let name = self
            .about
            .path
            .as_ref()
            .and_then(|path| path.step.name())
            .map(|name| format!("`{name}`, "))
            .unwrap_or_default();
        format!("{name}{what}{}", if self.conditions.is_empty() { "" } else { " with a condition" })
    }
}

fn in_a_row(parts: &[Part]) -> Vec<&Part> {
    let each = parts.iter().flat_map(|part| match &part.shape {
        Shape::List(Extent::Fixed(count @ ..=LONGEST_ROW), items, Some(_))
            if part.conditions.is_empty() =>
        {
            in_a_row(items).repeat(*count)
        }
        _ => vec![part],
    });
    each.collect()
}

/// Whether two layouts that were written are one.
pub(super) fn are_same(one: &[Part], other: &[Part]) -> bool {
    compare(one, other).is_none() && compare(other, one).is_none()
}

/// Whether `read` is `written` with a condition in just the places where that has a test that is not told.
pub(super) fn explains(written: &[Part], read: &[Part]) -> bool {
    let is_alike = |(own, other): (&&Part, &&Part)| {
        let items = match (&own.shape, &other.shape) {
            (Shape::List(_, one, _), Shape::List(_, two, _))
            | (Shape::Sized(_, one), Shape::Sized(_, two)) => explains(one, two),
            _ => true,
        };
        items && (own.is_untold || !own.conditions.is_empty()) != other.conditions.is_empty()
    };
    let (one, two) = (in_a_row(written), in_a_row(read));
    one.len() == two.len() && one.iter().zip(&two).all(is_alike) && compare(written, read).is_none()
}

/// Whether `written` is what `read` takes for some value of the first number that it tests.
pub(super) fn is_a_branch(written: &[Part], read: &[Part], terms: &Terms) -> bool {
    let tested = || read.iter().flat_map(|part| &part.conditions).flat_map(Expr::parts);
    let Some(tag) = tested().next().filter(|&first| tested().all(|id| id == first)) else {
        return false;
    };
    let own =
        read.iter().position(|part| part.id == tag).and_then(|at| match written.get(at)?.shape {
            Shape::Number(value, _) => terms.as_int(value),
            _ => None,
        });
    own.map_or(-1..=255, |own| own..=own).any(|value| {
        let is_there =
            |part: &&Part| part.conditions.iter().all(|test| test.value(&|_| value) == Some(1));
        let branch = read
            .iter()
            .filter(is_there)
            .map(|part| Part { conditions: Vec::new(), ..part.clone() });
        compare(written, &branch.collect::<Vec<_>>()).is_none()
    })
}

pub(super) fn compare<'p>(written: &'p [Part], read: &'p [Part]) -> Option<Difference<'p>> {
    let (written, read, mut pairs) = (in_a_row(written), in_a_row(read), Pairs::new());
    let (mut written, mut read) = (&written[..], &read[..]);
    loop {
        let difference =
            Difference { written: written.first().copied(), read: read.first().copied() };
        let (Some(one), Some(other)) = (difference.written, difference.read) else {
            let is_harmless = read.iter().all(|part| part.may_be_missing)
                && written.iter().all(|part| matches!(part.shape, Shape::Unused(_)));
            return (!is_harmless).then_some(difference);
        };
        // A reader may skip what it does not need, or keep it as bytes.
        let skipped = other
            .fixed_size()
            .filter(|_| other.is_blob() || matches!(other.shape, Shape::Unused(_)))
            .and_then(|size| {
                let mut sizes = written.iter().scan(0, |total, part| {
                    *total += part.fixed_size()?;
                    Some(*total)
                });
                sizes.position(|total| total == size)
            });
        // It may also put a value together from its bytes.
        let is_its_byte = |part: &&Part| {
            part.fixed_size() == Some(1)
                && (matches!(one.shape, Shape::Guid) || part.about.path.is_none())
        };
        let size = one
            .fixed_size()
            .filter(|&size| size > 1 && matches!(one.shape, Shape::Guid | Shape::Number(..)));
        let is_one_value = |bytes: &[&Part]| bytes.iter().all(is_its_byte);
        if let Some(size) = size.filter(|&size| read.get(..size).is_some_and(is_one_value)) {
            (written, read) = (&written[1..], &read[size..]);
            continue;
        } else if let (
            Shape::List(Extent::Prefix(counted), items, _),
            Shape::Number(_, int),
            [_, Part { shape: Shape::List(Extent::Rest, others, _), .. }],
            1,
        ) = (&one.shape, &other.shape, read, written.len())
            && is_sent_alike(int, &counted.prefix.int)
        {
            // A reader may take no notice of a count, and go on to the end.
            return compare(items, others);
        } else if other.is_blob() && matches!(other.shape, Shape::List(Extent::Rest, ..)) {
            return None;
        } else if let Some(inner) = skipped.is_none().then(|| differ(one, other, &pairs)).flatten()
        {
            return Some(inner);
        }
        pairs.push((one.id, other.id));
        (written, read) = (&written[1 + skipped.unwrap_or(0)..], &read[1..]);
    }
}

fn differ<'p>(written: &'p Part, read: &'p Part, pairs: &Pairs) -> Option<Difference<'p>> {
    let is_float =
        |part: &Part| matches!(part.about.ty, Ty::Float(_)) && part.about.scale.is_none();
    let is_plain =
        |encoding: &Encoding| matches!(encoding, Encoding::Utf8 | Encoding::Narrow(Narrow::Ascii));
    let extents = |one: &Extent, other: &Extent| match (one, other) {
        (Extent::Prefix(one), Extent::Prefix(other)) => {
            let sign = |counted: &super::layout::Counted| {
                (
                    counted.prefix.int.ty.size,
                    counted.prefix.int.form,
                    counted.prefix.is_nullable || counted.counts_nul,
                    counted.counts_units,
                )
            };
            sign(one) == sign(other)
        }
        (Extent::Earlier(_, one), Extent::Earlier(_, other)) => {
            (one.prefix.is_nullable, one.counts_units)
                == (other.prefix.is_nullable, other.counts_units)
        }
        (Extent::From(one), Extent::From(other)) => {
            agree(std::slice::from_ref(one), std::slice::from_ref(other), written, pairs)
        }
        _ => one == other,
    };
    let is_same = match (&written.shape, &read.shape) {
        (Shape::Number(_, one), Shape::Number(_, other)) => {
            let scales = written
                .about
                .scale
                .zip(read.about.scale)
                .is_none_or(|(one, other)| (one / other - 1.0).abs() < 1e-4);
            one.form == other.form
                && (one.ty.size == other.ty.size || !matches!(one.form, IntForm::Fixed(_)))
                && is_float(written) == is_float(read)
                && scales
        }
        (Shape::Guid, Shape::Guid) => true,
        (Shape::Unused(one), Shape::Unused(other)) => one == other,
        (Shape::Text(one, extent), Shape::Text(other, own)) => {
            let takes_each_byte = (*one, *other)
                == (Encoding::Narrow(Narrow::Ascii), Encoding::Narrow(Narrow::Latin1));
            (one == other || takes_each_byte || is_plain(one) && is_plain(other))
                && extents(extent, own)
        }
        (Shape::Text(encoding, Extent::Nul), _) if read.is_bytes_until_zero() => {
            encoding.unit_size() == 1
        }
        (Shape::Text(_, extent) | Shape::Sized(extent, _), Shape::List(own, _, None))
        | (Shape::List(extent, _, None), Shape::Text(_, own) | Shape::Sized(own, _)) => {
            extents(extent, own)
        }
        (Shape::List(extent, items, _), Shape::List(own, others, _)) if extents(extent, own) => {
            match compare(items, others) {
                Some(inner) => {
                    return Some(Difference {
                        written: inner.written.or(Some(written)),
                        read: inner.read.or(Some(read)),
                    });
                }
                None => true,
            }
        }
        (Shape::Sized(extent, items), Shape::Sized(own, others)) => {
            extents(extent, own) && compare(items, others).is_none_or(|inner| inner.read.is_none())
        }
        _ => false,
    };
    // A condition that only the reader has is most often a check of a value that is always the same.
    let conditions = written.conditions.is_empty()
        || agree(&written.conditions, &read.conditions, written, pairs);
    (!is_same || !conditions).then_some(Difference { written: Some(written), read: Some(read) })
}

/// Whether two lists of expressions give the same for many values of the parts that they name.
fn agree(written: &[Expr], read: &[Expr], part: &Part, pairs: &Pairs) -> bool {
    let own = |id: usize| pairs.iter().find(|pair| pair.1 == id).map_or(id, |pair| pair.0);
    let mut ids: Vec<usize> = written.iter().flat_map(Expr::parts).collect();
    ids.sort_unstable();
    ids.dedup();
    let values: Vec<i128> = (0..=16).chain((5..16).map(|bit| 1 << bit)).chain([255]).collect();
    let cases = (0..values.len().pow(ids.len().min(2) as u32))
        .map(|case| [case % values.len(), case / values.len()]);
    let all = |exprs: &[Expr], of: &dyn Fn(usize) -> i128| {
        exprs.iter().try_fold(1, |all, each| Some(all * each.value(of)?))
    };
    cases.into_iter().all(|case| {
        let of = |id: usize| {
            ids.iter().position(|&each| each == id).map_or(1, |at| {
                let choice = part.choices.iter().find(|each| each.0 == id);
                values[case[at % 2]] % choice.map_or(i128::MAX, |each| each.1)
            })
        };
        all(written, &of) == all(read, &|id| of(own(id)))
    })
}

/// One writer may always have an empty string or list, and so write only its 0.
pub(super) fn fill_empty(written: &mut [Part], others: &[Part]) {
    let is_used = |part: &&Part| !matches!(part.shape, Shape::Unused(_));
    for (own, other) in
        written.iter_mut().filter(|part| is_used(&&**part)).zip(others.iter().filter(is_used))
    {
        if let (
            &Shape::Number(Term::ZERO, int),
            Shape::Text(_, Extent::Prefix(counted)) | Shape::List(Extent::Prefix(counted), ..),
        ) = (&own.shape, &other.shape)
            && is_sent_alike(&int, &counted.prefix.int)
            && other.needs().is_empty()
        {
            (own.shape, own.about) = (other.shape.clone(), other.about.clone());
        } else if let (Shape::List(_, items, _), Shape::List(_, others, _)) =
            (&mut own.shape, &other.shape)
        {
            fill_empty(items, others);
        } else if std::mem::discriminant(&own.shape) != std::mem::discriminant(&other.shape) {
            return;
        }
    }
}

/// Gives `written` what only its reader knows: names, the types of enums, and counts.
pub(super) fn complete(written: &mut [Part], read: &[Part]) {
    fill_empty(written, read);
    let mut pairs = Pairs::new();
    let is_used = |part: &&Part| !matches!(part.shape, Shape::Unused(_));
    for (own, other) in
        written.iter_mut().filter(|part| is_used(&&**part)).zip(read.iter().filter(is_used))
    {
        let is_last =
            matches!(own.shape, Shape::Text(_, Extent::Rest) | Shape::List(Extent::Rest, ..));
        match (&mut own.shape, &other.shape) {
            (Shape::Number(_, one), Shape::Number(_, two)) if one.ty.size == two.ty.size => {
                let is_better = other.about.ty.as_enum().is_some() || other.about.scale.is_some();
                if is_better && matches!(own.about.ty, Ty::Int(_)) {
                    (own.about.ty, own.about.scale) = (other.about.ty.clone(), other.about.scale);
                }
            }
            (Shape::Text(_, extent), Shape::Text(_, theirs))
            | (Shape::List(extent, ..), Shape::List(theirs, ..)) => {
                let told = match theirs {
                    Extent::Fixed(_) => Some(theirs.clone()),
                    Extent::From(count) => count.with_parts(&pairs).map(Extent::From),
                    _ => None,
                };
                if let Some(told) = told.filter(|_| *extent == Extent::Unsent || is_last) {
                    *extent = told;
                }
            }
            (Shape::Guid, Shape::Guid) | (Shape::Sized(..), Shape::Sized(..)) => {}
            _ => return,
        }
        own.about.path = own.about.path.take().or(other.about.path.clone());
        pairs.push((own.id, other.id));
    }
}

/// A writer may have a count in a field of its own. Its reader shows that it is the count of the next list.
pub(super) fn join_counts(written: &mut Vec<Part>, read: &[Part]) {
    for (at, other) in read.iter().enumerate() {
        let Shape::List(Extent::Prefix(counted), ..) = other.shape else { continue };
        let is_needed = |id: usize| written.iter().any(|part| part.needs().contains(&id));
        if let Some([count, list]) = written.get(at..at + 2)
            && let (Shape::Number(_, int), Shape::List(Extent::Unsent | Extent::Rest, ..)) =
                (&count.shape, &list.shape)
            && is_sent_alike(int, &counted.prefix.int)
            && count.conditions == list.conditions
            && !is_needed(count.id)
            && compare(&written[..at], &read[..at]).is_none()
        {
            written.remove(at);
            written[at].extent().into_iter().for_each(|own| *own = Extent::Prefix(counted));
        }
    }
}
