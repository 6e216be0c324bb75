//! The kinds of packets that Wire does not understand.

use etherparse::IpNumber;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unknown {
    Link(u16),
    WifiAsEthernet,
    EtherType(u16),
    Ppp(u16),
    InMpls,
    IpProtocol(u8),
    Malformed,
}

/// It follows the word "packets".
impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Link(number) => write!(f, "with the link type {number}"),
            Self::WifiAsEthernet => {
                f.write_str("with a Wi-Fi (802.11) header, though the file says Ethernet")
            }
            Self::EtherType(number) => write!(f, "with the EtherType {number:#06x}"),
            Self::Ppp(number) => write!(f, "with the PPP protocol {number:#06x}"),
            Self::InMpls => f.write_str("with an unknown payload in MPLS"),
            Self::IpProtocol(number) => {
                write!(f, "with the IP protocol {number}")?;
                IpNumber(number).keyword_str().map_or(Ok(()), |name| write!(f, " ({name})"))
            }
            Self::Malformed => f.write_str("with a damaged header"),
        }
    }
}
