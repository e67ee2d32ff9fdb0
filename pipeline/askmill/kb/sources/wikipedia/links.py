"""The text that internal and external links display."""

import re

EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]++ ?([^\[\]\n]*+)\]")
# No namespace, nested markup, or character that the enclosing markup could misread.
PLAIN_LINK = re.compile(r"\[\[(?:[^\[\]{}|:]*+\|)?+([^\[\]{}|:=']++)\]\](?!\])")
HIDDEN_NAMESPACES = frozenset(["file", "image", "category"])
# The subdomains of Wikipedia. A link with such a prefix goes to the sidebar, not into the text.
LANGUAGE_CODES = frozenset(
    """aa ab ace ady af ak als alt am ami an ang anp ar arc ary arz as ast atj av avk awa ay az azb
    ba ban bar bat-smg bcl be be-tarask be-x-old bg bh bi bjn blk bm bn bo bpy br bs bug bxr ca
    cbk-zam cdo ce ceb ch cho chr chy ckb co cr crh cs csb cu cv cy da dag de din diq dsb dty dv dz
    ee el eml en eo es et eu ext fa ff fi fiu-vro fj fo fon fr frp frr fur fy ga gag gan gcr gd gl
    glk gn gom gor got gsw gu guc gur guw gv ha hak haw he hi hif ho hr hsb ht hu hy hyw hz ia id ie
    ig ii ik ilo inh io is it iu ja jam jbo jv ka kaa kab kbd kbp kcg kg ki kj kk kl km kn ko koi kr
    krc ks ksh ku kv kw ky la lad lb lbe lez lfn lg li lij lld lmo ln lo lrc lt ltg lv lzh mad mai
    map-bms mdf mg mh mhr mi min mk ml mn mni mnw mo mr mrj ms mt mus mwl my myv mzn na nah nan nap
    nb nds nds-nl ne new ng nia nl nn no nov nqo nrm nso nv ny oc olo om or os pa pag pam pap pcd
    pcm pdc pfl pi pih pl pms pnb pnt ps pt pwn qu rm rmy rn ro roa-rup roa-tara ru rue rup rw sa
    sah sat sc scn sco sd se sg sgs sh shi shn si simple sk skr sl sm smn sn so sq sr srn ss st stq
    su sv sw szl szy ta tay tcy te tet tg th ti tk tl tly tn to tpi tr trv ts tt tum tw ty tyv udm
    ug uk ur uz ve vec vep vi vls vo vro wa war wo wuu xal xh xmf yi yo yue za zea zgh zh
    zh-classical zh-min-nan zh-yue zu""".split()
)
HIDDEN_PREFIXES = HIDDEN_NAMESPACES | (LANGUAGE_CODES - {"en"})


def render_link(source: str) -> str:
    """`source` is the text between `[[` and `]]`."""
    target, pipe, label = source.partition("|")
    if _is_hidden(target):
        return ""
    target = target.removeprefix(":")
    # An empty label is MediaWiki's "pipe trick": `[[Velmora (port)|]]` displays `Velmora`.
    return label or (target.partition(" (")[0] if pipe else target)


def _is_hidden(target: str) -> bool:
    prefix, colon, title = target.partition(":")
    key = prefix.strip().lower()
    # `It: Chapter Two` is a title, although `it` is a language code.
    is_title = key in LANGUAGE_CODES and not prefix.islower() and title.startswith(" ")
    return bool(colon) and key in HIDDEN_PREFIXES and not is_title


def render_plain_links(text: str) -> str:
    """A fast path for most links, with the same result as `render_link`."""
    return "".join(PLAIN_LINK.split(text))


def render_external_links(text: str) -> str:
    return EXTERNAL_LINK.sub(r"\1", text)
