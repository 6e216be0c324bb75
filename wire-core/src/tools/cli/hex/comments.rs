//! Takes C's comments out of text, a character at a time.

use super::events::{Place, Remark};
use std::collections::VecDeque;

#[derive(Default)]
pub(super) enum Comments {
    #[default]
    Outside,
    AfterSlash(Place),
    Line,
    Block {
        start: Place,
        is_after_star: bool,
        /// The rest of what the comment says if it shows the bytes of its line as text.
        shown: VecDeque<u8>,
    },
}

impl Comments {
    /// Returns the character, unless it is in a comment. A block comment becomes one space.
    ///
    /// Wireshark shows the `line_bytes` as text in a comment, even if that text has `*/` in it.
    pub(super) fn filter(
        &mut self,
        character: char,
        place: Place,
        line_bytes: &[u8],
    ) -> Result<Option<char>, Remark> {
        let mut kept = None;
        match (&mut *self, character) {
            (Self::Outside, '/') => *self = Self::AfterSlash(place),
            (Self::Outside, _) | (Self::Line, '\n') => {
                (*self, kept) = (Self::Outside, Some(character));
            }
            (Self::AfterSlash(_), '/') | (Self::Line, _) => *self = Self::Line,
            (&mut Self::AfterSlash(start), '*') => {
                let text = |&byte: &u8| if matches!(byte, b' '..=b'~') { byte } else { b'.' };
                let shown = [b' '].into_iter().chain(line_bytes.iter().map(text)).collect();
                *self = Self::Block { start, is_after_star: false, shown };
            }
            (Self::AfterSlash(start), _) => return Err(start.remark("'/' is not a hex digit")),
            (Self::Block { is_after_star, shown, .. }, _) => {
                let is_shown = shown.pop_front().is_some_and(|next| char::from(next) == character);
                if !is_shown {
                    shown.clear();
                }
                let is_after_star = std::mem::replace(is_after_star, character == '*');
                if is_after_star && character == '/' && !is_shown {
                    (*self, kept) = (Self::Outside, Some(' '));
                }
            }
        }
        Ok(kept)
    }

    pub(super) fn finish(&self) -> Result<(), Remark> {
        match self {
            Self::Block { start, .. } => Err(start.remark("this comment has no `*/`")),
            Self::Outside | Self::AfterSlash(_) | Self::Line => Ok(()),
        }
    }
}
