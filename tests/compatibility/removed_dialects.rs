use wire_core::dialect::{
    BoolList, CharEncoding, Dialect, DotNet, Format, GuidOrder, UnrealArchive,
};

pub struct FArchive;

impl Dialect for FArchive {
    const FORMAT: Format = UnrealArchive::FORMAT.bool_list(BoolList::Usual).guid(GuidOrder::DotNet);
}

pub struct BinaryWriter;

impl Dialect for BinaryWriter {
    const FORMAT: Format = DotNet::FORMAT.char(CharEncoding::Utf16);
}
