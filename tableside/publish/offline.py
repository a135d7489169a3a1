"""The service worker, and the list of files it stores."""

from tableside.publish.site import BuiltPage, Site


def head_html(site: Site, page: BuiltPage) -> str:
    return ""


def write_offline(site: Site) -> None:
    pass
