"""The addresses at which phones can reach this machine."""

from ipaddress import IPv4Address, ip_address

import ifaddr

# Adapters that lead to containers, virtual machines or a VPN, and not to the room's Wi-Fi.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale")
_VIRTUAL_NAMES = ("virtual", "vmware", "vpn")


def lan_addresses() -> list[str]:
    """IPv4 addresses, the likeliest to be the home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_NAMES)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                home = str(address).startswith("192.168.")
                found.append((virtual, not address.is_private, not home, str(address)))
    return [address for *_, address in sorted(found)]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
