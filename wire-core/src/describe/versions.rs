//! What version 1 of a schema's JSON can state. A schema that has nothing else is saved as that.

use super::{
    Char, Count, Covers, Definition, Encoding, Envelope, Flag, Header, Int, Length, Prefix, Scalar,
    Text, Type,
};
use crate::dialect::{Endian, GuidOrder, Width};

impl Definition {
    pub(crate) fn fits_version_1(&self) -> bool {
        let own = match self {
            Self::Struct(_) => true,
            Self::Enum(of) => {
                of.variants.iter().all(|variant| variant.aliases.is_empty())
                    && match &of.envelope {
                        Envelope::Tag(tag) => tag.fits_version_1(),
                        Envelope::Frame(Header::Pair(pair)) => {
                            pair.id.fits_version_1()
                                && pair.length.fits_version_1()
                                && pair.covers != Covers::Rest
                        }
                        Envelope::Frame(Header::Struct(_)) => false,
                    }
            }
        };
        own && self.magic().is_empty()
            && self.all_fields().all(|field| {
                !field.has_layout_keys() && field.ty.walk().into_iter().all(Type::fits_version_1)
            })
    }
}

impl Int {
    fn fits_version_1(self) -> bool {
        self.fixed_size().is_some_and(usize::is_power_of_two)
    }
}

impl Prefix {
    fn fits_version_1(self) -> bool {
        !self.is_nullable
            && (self.int.fits_version_1() || self.int == Width::Var.int(Endian::Little))
    }
}

impl Type {
    /// Apart from the types inside it.
    fn fits_version_1(&self) -> bool {
        match self {
            Self::Scalar(scalar) => match scalar {
                Scalar::Int(int) => int.fits_version_1(),
                Scalar::Char(encoding) => matches!(encoding, Char::Utf16(_)),
                Scalar::Guid(order) => *order == GuidOrder::DotNet,
                Scalar::Bit => false,
                Scalar::Float(_) | Scalar::Bool(_) | Scalar::Opaque(_) => true,
            },
            Self::Text(Text { encoding, length, .. }) => {
                matches!(encoding, Encoding::Utf8 | Encoding::Utf16(_) | Encoding::FString(_))
                    && match length {
                        Length::Prefix(prefix) => prefix.fits_version_1(),
                        Length::Nul | Length::Nul32 | Length::Fixed(_) => true,
                        Length::WithNul(_) | Length::Units(_) | Length::From => false,
                    }
            }
            Self::Collection(collection) => match collection.count {
                Count::Prefix(prefix) => prefix.fits_version_1(),
                Count::Rest => true,
                Count::Until(_) | Count::Flagged(_) | Count::From => false,
            },
            Self::Array(array) => array.count.is_none_or(Prefix::fits_version_1),
            Self::Option { flag, .. } => matches!(flag, Flag::Bool(_)),
            Self::Tuple(_) | Self::Boxed(_) | Self::Named(_) => true,
        }
    }
}
