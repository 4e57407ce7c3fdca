"""What `fiftytwo serve` prints once it is ready."""

from pathlib import Path

from routes.commands.addresses import scannable
from routes.site import Home, Site


def greeting(site: Site, data_dir: Path) -> str:
    lines, urls = [f"Fifty-Two is at {site.own_url}"], site.network_urls()
    if urls:
        lines.append(f"On your network it is at {' or '.join(urls)}")
    if not urls and site.obstacle:
        lines.append(site.obstacle)
    elif site.home:
        lines += _setting_up(site, urls)
    elif urls:
        lines.append(scannable(urls[0]))
    if site.home:
        lines += _trusting(site.home)
    return "\n".join([*lines, f"Its data folder is {data_dir}. Press Ctrl-C to stop."])


def _setting_up(site: Site, urls: list[str]) -> list[str]:
    page = f"{urls[0] if urls else site.own_url}/home"
    lines = [f"To set a phone up, scan this code or open {page}", scannable(page)]
    if not urls:
        lines.append(f"With --host {site.host}, only this computer can open that.")
    return lines


def _trusting(home: Home) -> list[str]:
    return [
        f"A phone that is set up finds it at {home.secure_url}",
        "Trust the home certificate only if the phone shows this SHA-256 fingerprint:",
        f"  {home.authority.fingerprint.hex(':').upper()}",
    ]
