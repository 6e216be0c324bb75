#[cfg(feature = "encoding_rs")]
use super::CodePage;
use super::ends::End;
use super::{
    BoolList, BoolWidth, Char, CharEncoding, Count, Covers, Encoding, Endian, FrameHeader,
    GuidOrder, Int, IntCode, IntForm, IntType, Len, Length, Narrow, Prefix, PrefixInt, Text, Width,
};
use super::{FloatCode, NullCode, Scale};

/// The conventions of a [`Dialect`](super::Dialect). Start from an existing dialect's `FORMAT`,
/// and change what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Format {
    pub(crate) endian: Endian,
    pub(crate) float_endian: Endian,
    /// The integer of [`FloatCode::Scaled`], and the bits of its factor.
    scale: Option<(Width, u64)>,
    pub(crate) int: IntCode,
    /// As `int`, for the values that a library may copy from memory: see [`Self::copies_ints`].
    blittable_int: IntCode,
    pub(crate) count: Prefix,
    is_count_nullable: bool,
    pub(crate) counts_arrays: bool,
    /// It is false only in a field with `tag = from(...)`.
    pub(crate) has_tags: bool,
    pub(crate) text: Text,
    is_lossy: bool,
    pub(crate) len: Len,
    pub(crate) null: NullCode,
    pub(crate) bool: BoolWidth,
    pub(crate) bool_list: BoolList,
    pub(crate) char: CharEncoding,
    pub(crate) guid: GuidOrder,
    pub(crate) tag: Width,
    /// Whether the library writes an enum as its base type, whatever `tag` is.
    pub(crate) follows_base_types: bool,
    /// Whether the library writes a null list as an empty one, so that a flag is probably a mistake.
    pub(crate) lacks_null_lists: bool,
    pub(crate) frame_id: Width,
    frame_length: Width,
    is_id_first: bool,
    pub(crate) length_covers: Covers,
    /// The zeros between a length that comes first and the id.
    header_filler: usize,
}

impl Format {
    pub(super) const BASE_DATA: Self = Self {
        endian: Endian::Little,
        float_endian: Endian::Little,
        scale: None,
        int: IntCode::Fixed,
        blittable_int: IntCode::Fixed,
        count: Prefix::I16,
        is_count_nullable: false,
        counts_arrays: true,
        has_tags: true,
        text: Text::Utf8,
        len: Len::Prefix(Prefix::I32),
        is_lossy: false,
        null: NullCode::Flag,
        bool: BoolWidth::U8,
        bool_list: BoolList::Usual,
        char: CharEncoding::Utf16,
        guid: GuidOrder::DotNet,
        tag: Width::I32,
        follows_base_types: false,
        lacks_null_lists: false,
        frame_id: Width::I32,
        frame_length: Width::I32,
        is_id_first: true,
        length_covers: Covers::Body,
        header_filler: 0,
    };

    /// Sets the byte order, that of floats too.
    pub const fn endian(self, endian: Endian) -> Self {
        Self { endian, float_endian: endian, ..self }
    }

    /// Sets the byte order of floats alone. Call it after [`endian`](Self::endian), which resets it.
    pub const fn float_endian(self, float_endian: Endian) -> Self {
        Self { float_endian, ..self }
    }

    /// Sets how floats travel. A scaled float has the byte order of integers.
    ///
    /// # Panics
    /// If [`FloatCode::Scaled`] does not allow its values. In a constant, that is a compile error.
    pub const fn float(self, float: FloatCode) -> Self {
        let FloatCode::Scaled(width, factor) = float else { return Self { scale: None, ..self } };
        Self {
            scale: Some((width, Scale::of(width, factor, self.endian).factor.to_bits())),
            ..self
        }
    }

    /// Sets how integers of 32 and 64 bits travel. It does not change prefixes and tags.
    pub const fn int(self, int: IntCode) -> Self {
        Self { int, blittable_int: int, ..self }
    }

    /// Sets the prefix of collections and arrays.
    pub const fn count(self, count: Prefix) -> Self {
        Self { count, is_count_nullable: false, ..self }
    }

    /// As [`count`](Self::count), but the prefix holds the count plus one, and zero means null. An
    /// `Option` around a collection has no flag. Without an `Option`, null is read as empty.
    pub const fn nullable_count(self, count: Prefix) -> Self {
        Self { count, is_count_nullable: true, ..self }
    }

    /// Sets the encoding of strings. [`Text::FString`] also sets their prefix to its own i32, and
    /// a later [`len`](Self::len) that says otherwise makes every string an error.
    pub const fn text(self, text: Text) -> Self {
        let len = if let Text::FString = text { Len::Prefix(Prefix::I32) } else { self.len };
        let changed = Self { text, len, ..self };
        changed.lossy(self.is_lossy && changed.encoding().can_be_lossy())
    }

    /// Sets whether a read puts U+FFFD in place of invalid UTF-8 or UTF-16. A later
    /// [`text`](Self::text) with another encoding turns it off.
    pub const fn lossy(self, is_lossy: bool) -> Self {
        Self { is_lossy, ..self }
    }

    /// Sets how an `Option` directly around a string or collection says `None`.
    pub const fn null(self, null: NullCode) -> Self {
        Self { null, ..self }
    }

    /// Sets how the end of a string is found.
    pub const fn len(self, len: Len) -> Self {
        Self { len, ..self }
    }

    /// Sets the size of all bools, those in lists too, and of `Option` flags.
    pub const fn bool(self, bool: BoolWidth) -> Self {
        Self { bool, bool_list: BoolList::Usual, lacks_null_lists: false, ..self }
    }

    /// Sets how bools travel as the items of a `Vec`, a slice, a `VecDeque`, or an array that has a
    /// count. Call it after [`bool`](Self::bool), which resets it.
    pub const fn bool_list(self, bool_list: BoolList) -> Self {
        Self { bool_list, ..self }
    }

    /// Sets the encoding of a `char`.
    pub const fn char(self, char: CharEncoding) -> Self {
        Self { char, ..self }
    }

    /// Sets the order of the bytes of a GUID.
    pub const fn guid(self, guid: GuidOrder) -> Self {
        Self { guid, ..self }
    }

    /// Sets the type of enum tags.
    pub const fn tag(self, tag: Width) -> Self {
        Self { tag, ..self }
    }

    /// Makes frames start with their id, followed by their length.
    pub const fn id_then_length(self, id: Width, length: Width) -> Self {
        Self { frame_id: id, frame_length: length, header_filler: 0, is_id_first: true, ..self }
    }

    /// Makes frames start with their length, followed by their id.
    pub const fn length_then_id(self, length: Width, id: Width) -> Self {
        Self { frame_id: id, frame_length: length, header_filler: 0, is_id_first: false, ..self }
    }

    /// Sets what a frame's length counts.
    pub const fn length_covers(self, length_covers: Covers) -> Self {
        Self { length_covers, ..self }
    }

    pub(super) const fn blittable_int(self, blittable_int: IntCode) -> Self {
        Self { blittable_int, ..self }
    }

    pub(super) const fn following_base_types(self) -> Self {
        Self { follows_base_types: true, ..self }
    }

    pub(super) const fn without_null_lists(self) -> Self {
        Self { lacks_null_lists: true, ..self }
    }

    pub(super) const fn header_filler(self, header_filler: usize) -> Self {
        Self { header_filler, ..self }
    }

    /// Drops the count of arrays, for `count = none`.
    pub(crate) const fn without_array_counts(self) -> Self {
        Self { counts_arrays: false, ..self }
    }

    pub(crate) const fn without_tags(self) -> Self {
        Self { has_tags: false, ..self }
    }
}

/// The choices, with the byte order applied.
impl Format {
    /// Of a field whose type is the integer `ty`.
    #[inline]
    pub(crate) const fn value_int(&self, ty: IntType) -> Int {
        match self.int {
            _ if ty.size != 4 && ty.size != 8 => Int::fixed(ty, self.endian),
            IntCode::Fixed => Int::fixed(ty, self.endian),
            IntCode::ZigZag if ty.is_signed => Int { ty, form: IntForm::ZigZag },
            IntCode::Var | IntCode::ZigZag => Int { ty, form: IntForm::Var },
            IntCode::Mirror => Int { ty, form: IntForm::Mirror },
        }
    }

    #[inline]
    pub(crate) const fn scale(&self) -> Option<Scale> {
        let Some((width, factor)) = self.scale else { return None };
        Some(Scale::of(width, f64::from_bits(factor), self.endian))
    }

    /// Whether a read has invalid text to replace.
    #[inline]
    pub(crate) const fn replaces_text(&self) -> bool {
        self.is_lossy && !self.encoding().is_always_valid()
    }

    #[inline]
    pub(crate) const fn count_prefix(&self) -> PrefixInt {
        PrefixInt { is_nullable: self.is_count_nullable, ..self.count.under(self.endian) }
    }

    /// Whether an integer directly in an `Option`, and Unity's two vectors of integers, travel as in
    /// [`BaseData`](super::BaseData).
    #[inline]
    pub(crate) const fn copies_ints(&self) -> bool {
        !matches!(self.int, IntCode::Fixed)
            && matches!((self.blittable_int, self.endian), (IntCode::Fixed, Endian::Little))
    }

    /// Whether the library would write an enum whose base type is `base` in other bytes than its tag.
    pub(crate) const fn contradicts(&self, base: IntType) -> bool {
        let (own, tag) = (self.value_int(base), self.tag_int());
        self.follows_base_types
            && !match (own.form, tag.form) {
                (IntForm::Fixed(_), IntForm::Fixed(_)) => own.ty.size == tag.ty.size,
                (IntForm::Mirror, IntForm::Mirror) => own.ty.is_signed == tag.ty.is_signed,
                _ => false,
            }
    }

    /// Whether the bools of a list with this `end` are bits.
    #[inline]
    pub(crate) const fn packs_bools(&self, end: End) -> bool {
        matches!((self.bool_list, end), (BoolList::Bits, End::Usual))
    }

    #[inline]
    pub(crate) const fn array_count(&self) -> Option<PrefixInt> {
        if self.counts_arrays { Some(self.count_prefix()) } else { None }
    }

    #[inline]
    pub(crate) const fn count_with(&self, end: End) -> Count {
        match end {
            End::Usual => Count::Prefix(self.count_prefix()),
            End::Rest => Count::Rest,
            End::Until(terminator) => Count::Until(terminator),
            End::Flagged => Count::Flagged(self.flag_int()),
            End::From => Count::From,
        }
    }

    #[inline]
    pub(crate) const fn length_with(&self, end: End) -> Length {
        match self.len {
            _ if matches!(end, End::From) => Length::From,
            _ if matches!(end, End::Rest) => Length::Rest,
            Len::Prefix(prefix) => Length::Prefix(prefix.under(self.endian)),
            Len::Nullable(prefix) => Length::Prefix(PrefixInt::nullable(prefix.int(self.endian))),
            Len::EmptyAsNull(prefix) => Length::Prefix(PrefixInt {
                is_empty_null: true,
                ..PrefixInt::nullable(prefix.int(self.endian))
            }),
            Len::WithNul(prefix) => Length::WithNul(prefix.under(self.endian)),
            Len::Units(prefix) => Length::Units(prefix.under(self.endian)),
            Len::Nul => Length::Nul,
            Len::Nul32 => Length::Nul32,
            Len::Fixed(size) => Length::Fixed(size),
        }
    }

    #[inline]
    pub(crate) const fn encoding(&self) -> Encoding {
        match self.text {
            Text::Utf8 => Encoding::Utf8,
            Text::Utf16 => Encoding::Utf16(self.endian),
            Text::Utf16Le => Encoding::Utf16(Endian::Little),
            Text::Utf16Be => Encoding::Utf16(Endian::Big),
            Text::FString => Encoding::FString(self.endian),
            Text::Ascii => Encoding::Narrow(Narrow::Ascii),
            Text::Latin1 => Encoding::Narrow(Narrow::Latin1),
            Text::Windows1252 => Encoding::Narrow(Narrow::Windows1252),
            Text::Java => Encoding::Narrow(Narrow::Java),
            #[cfg(feature = "encoding_rs")]
            Text::Gbk => Encoding::Narrow(Narrow::CodePage(CodePage::Gbk)),
            #[cfg(feature = "encoding_rs")]
            Text::EucKr => Encoding::Narrow(Narrow::CodePage(CodePage::EucKr)),
            #[cfg(feature = "encoding_rs")]
            Text::ShiftJis => Encoding::Narrow(Narrow::CodePage(CodePage::ShiftJis)),
            #[cfg(feature = "encoding_rs")]
            Text::Big5 => Encoding::Narrow(Narrow::CodePage(CodePage::Big5)),
        }
    }

    #[inline]
    pub(crate) const fn char_form(&self) -> Char {
        self.char.under(self.endian)
    }

    #[inline]
    pub(crate) const fn tag_int(&self) -> Int {
        self.tag.int(self.endian)
    }

    /// Of a bool, or the flag of an option.
    #[inline]
    pub(crate) const fn flag_int(&self) -> Int {
        match self.bool {
            BoolWidth::U8 => Int::fixed(IntType::U8, self.endian),
            BoolWidth::U32 => Int::fixed(IntType::unsigned(4), self.endian),
        }
    }

    #[inline]
    pub(crate) const fn header(&self) -> FrameHeader {
        // Filler that can be the id's highest byte is read as that. So a frame in which it is not
        // zero has an unknown id, for every reader.
        let (id, filler) = match (self.header_filler, self.frame_id, self.endian) {
            (1, Width::U16, Endian::Big) => (Width::U24, 0),
            (filler, id, _) => (id, filler),
        };
        let (id, length) = (id.int(self.endian), self.frame_length.int(self.endian));
        let pair = FrameHeader::new(id, length, self.is_id_first, self.length_covers);
        FrameHeader { filler, ..pair }
    }
}
