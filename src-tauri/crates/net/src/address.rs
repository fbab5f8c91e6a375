//! Which addresses a sandboxed command may be connected to.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Public,
    /// This machine or its network. The user can open it to a named host.
    Private,
    /// A cloud's metadata service, which hands out credentials, or no single machine at all.
    Forbidden,
}

pub fn reach(address: IpAddr) -> Reach {
    match address.to_canonical() {
        IpAddr::V4(address) => of_v4(address),
        IpAddr::V6(address) => of_v6(address),
    }
}

fn of_v4(address: Ipv4Addr) -> Reach {
    match address.octets() {
        [169, 254, ..] | [100, 100, 100, 200] | [168, 63, 129, 16] | [192, 0, 0, _] | [0 | 224.., ..] => {
            Reach::Forbidden
        }
        [10 | 127, ..] | [172, 16..32, ..] | [192, 168, ..] | [100, 64..128, ..] | [198, 18 | 19, ..] => Reach::Private,
        _ => Reach::Public,
    }
}

fn of_v6(address: Ipv6Addr) -> Reach {
    let inner = |high: u16, low: u16| of_v4((u32::from(high) << 16 | u32::from(low)).into());
    match address.segments() {
        // NAT64 and 6to4 lead to the address that they hold.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => inner(high, low),
        [0xfd00, 0xec2, ..] | [0xfd20, 0xce, ..] | [0x2001, 0, ..] => Reach::Forbidden,
        [0, 0, 0, 0, 0, 0, 0, 1] | [0xfc00..0xfe00, ..] => Reach::Private,
        [0x2000..0x4000, ..] => Reach::Public,
        _ => Reach::Forbidden,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_open_internet_is_public_however_an_address_is_wrapped() {
        let public = "93.184.216.34 172.32.0.1 100.128.0.1 2606:4700::1 64:ff9b::5db8:d822";
        let private = "127.0.0.1 10.1.2.3 172.31.0.1 192.168.0.1 100.64.0.1 ::1 fd12::1 ::ffff:10.0.0.1 2002:c0a8:1::";
        let forbidden = "169.254.169.254 100.100.100.200 168.63.129.16 0.0.0.0 224.0.0.1 255.255.255.255 :: fe80::1 \
            fd00:ec2::254 ::ffff:169.254.169.254 64:ff9b::a9fe:a9fe ::10.0.0.1 ff02::1";
        for (addresses, wanted) in [(public, Reach::Public), (private, Reach::Private), (forbidden, Reach::Forbidden)] {
            addresses.split(' ').for_each(|address| assert_eq!(reach(address.parse().unwrap()), wanted, "{address}"));
        }
    }
}
