//! Refuses the system calls that reach past namespaces and Landlock.

use std::collections::BTreeMap;

use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

const REFUSED: &[i64] = &[
    // The kernel's keyrings belong to the user, not to a namespace.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_bpf,
    libc::SYS_userfaultfd,
    libc::SYS_open_by_handle_at,
    libc::SYS_mount,
    libc::SYS_umount2,
    libc::SYS_pivot_root,
    libc::SYS_move_mount,
    libc::SYS_open_tree,
    libc::SYS_fsopen,
    libc::SYS_fspick,
    libc::SYS_mount_setattr,
    libc::SYS_setns,
    libc::SYS_init_module,
    libc::SYS_finit_module,
    libc::SYS_delete_module,
    libc::SYS_kexec_load,
];
/// A filter cannot see what these are asked to do. Programs fall back to older calls where they are missing.
const MISSING: [i64; 2] = [libc::SYS_clone3, libc::SYS_io_uring_setup];

pub fn apply(has_namespaces: bool) -> Result<(), Error> {
    let (is, is_not) = (SeccompCmpOp::Eq, SeccompCmpOp::Ne);
    let has = |nth, flag: i32| (nth, SeccompCmpOp::MaskedEq(flag as u64), flag);
    let mut refused: Rules = REFUSED.iter().map(|&call| (call, Vec::new())).collect();
    for call in [libc::SYS_clone, libc::SYS_unshare] {
        refused.insert(call, vec![when([has(0, libc::CLONE_NEWUSER)])?]);
    }
    let typing = [libc::TIOCSTI, libc::TIOCLINUX].map(|request| when([(1, is.clone(), request as i32)]));
    refused.insert(libc::SYS_ioctl, typing.into_iter().collect::<Result<_, _>>()?);
    // Some families, such as that of virtual machines' sockets, know no namespace.
    let families =
        [libc::AF_INET, libc::AF_INET6, libc::AF_NETLINK].into_iter().chain(has_namespaces.then_some(libc::AF_UNIX));
    let mut sockets = vec![when(families.map(|family| (0, is_not.clone(), family)))?];
    if !has_namespaces {
        // Landlock knows only a plain `connect` over TCP.
        let of_kind = |kind| (1, SeccompCmpOp::MaskedEq(0xf), kind);
        let is_internet = (0, is_not.clone(), libc::AF_NETLINK);
        for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW, libc::SOCK_SEQPACKET] {
            sockets.push(when([is_internet.clone(), of_kind(kind)])?);
        }
        sockets.push(when([is_internet, (2, is_not.clone(), 0), (2, is_not, libc::IPPROTO_TCP)])?);
        let pairs = [libc::SOCK_DGRAM, libc::SOCK_RAW].map(|kind| when([of_kind(kind)]));
        refused.insert(libc::SYS_socketpair, pairs.into_iter().collect::<Result<_, _>>()?);
        for (call, flags) in [(libc::SYS_sendto, 3), (libc::SYS_sendmsg, 2), (libc::SYS_sendmmsg, 3)] {
            refused.insert(call, vec![when([has(flags, libc::MSG_FASTOPEN)])?]);
        }
    }
    refused.insert(libc::SYS_socket, sockets);
    let x32 = x32_numbers(refused.keys().copied().chain(MISSING).collect());
    install(MISSING.into_iter().chain(x32).map(|call| (call, Vec::new())).collect(), libc::ENOSYS)?;
    install(refused, libc::EPERM)
}

/// On x86-64 each call has a second number, and some a third kind, for a 32-bit interface that nothing uses.
fn x32_numbers(calls: Vec<i64>) -> Vec<i64> {
    const BIT: i64 = 0x4000_0000;
    let calls = calls.into_iter().chain(512..=547).filter(|_| cfg!(target_arch = "x86_64"));
    calls.map(|call| call | BIT).collect()
}

/// Each condition is an argument's number, a comparison and a value.
fn when(conditions: impl IntoIterator<Item = (u8, SeccompCmpOp, i32)>) -> Result<SeccompRule, Error> {
    let condition =
        |(nth, comparison, value)| SeccompCondition::new(nth, SeccompCmpArgLen::Dword, comparison, value as u64);
    Ok(SeccompRule::new(conditions.into_iter().map(condition).collect::<Result<_, _>>()?)?)
}

fn install(rules: Rules, error: i32) -> Result<(), Error> {
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        SeccompAction::Errno(error as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}
