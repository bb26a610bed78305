"""Whether a request is to build something with no way to tell when it is done."""

import re
from collections.abc import Sequence

from socratic_acp.settings import IntentGate

_LONGEST_READ = 4_000

_ASKS = (
    r"(?:^|[.!?,;:\n—-]\s*|\b(?:please|pls|plz|you|u|me|us|let.?s|to|just|now|and|so|ok|hey|gonna|wanna"
    r"|we|go|gotta)\s+)"
)
_SOME = r"(?:(?:me|us|out|up)\s+)*(?:an?|the|my|our|some\w*|like an?)\b"
_LARGE = (
    r"(?:systems?|service|app|application|platform|web ?site|site|tool|dashboard|api|back-?end|front-?end"
    r"|\w*bot|game|engine|pipeline|framework|library|plugin|extension|cli|server|portal|crm|cms|clone"
    r"|tracker|manager|scraper|crawler|store|shop|blog|module|feature|product|mvp|saas|marketplace"
    r"|compiler|editor|panel|assistant|agent|program|software|infrastructure|layer|stack|gateway"
    r"|auth\w*|landing page|scheduler|generator|something (?:that|to|for|like))\b"
)
_LARGE_ZH = (
    r"(?:系统|平台|服务|应用|网站|官网|工具|程序|后台|后端|前端|商城|博客|游戏|机器人|引擎|框架|插件|爬虫|模块|功能|软件"
    r"|看板|大屏|面板|助手|项目|产品|网关|流水线|管道|论坛|社区|东西|客户端|知识库|中台|器|app|api|bot|agent|saas|crm)"
)
_ONE = r"(?:一?[个套款]|一下)"

PATTERNS = (
    rf"{_ASKS}(?:build|implement|develop|code up|whip up|spin up|scaffold|put together)\s+{_SOME}",
    rf"{_ASKS}(?:build|implement|develop|create|make|write|design|code|add|set ?up|throw together"
    rf"|stand up|knock (?:out|together)|hack together)\s+(?:[\w'/-]+\s+){{0,6}}?{_LARGE}",
    rf"\b(?:need|want|.d (?:like|love)|would like|give me|get me)\s+{_SOME}\s*(?:[\w'/-]+\s+){{0,4}}?{_LARGE}",
    rf"(?:实现|开发|搭建?|构建|打造|[做搞弄整撸])(?!了|过){_ONE}",
    rf"(?:实现|开发|搭建|构建|打造|[做搞写建加来要]|设计|创建|生成)(?!了|过){_ONE}[^，。；？]{{0,30}}{_LARGE_ZH}",
    rf"(?:帮我|给我|帮忙|请|想)(?:实现|开发|搭建?|构建|做)[^，。；？]{{0,30}}{_LARGE_ZH}",
    rf"把[^，。；？]{{0,30}}{_LARGE_ZH}[^，。；？]{{0,6}}(?:[做搭建写搞][起出]来|实现[了一])",
)
CRITERIA = (
    r"\b(?:done|finished|complete|success) (?:when|if|means|once)|\bacceptance|\bcriteri|\bdone:",
    r"\b(?:must|should|has to|needs to) (?:\w+ )?(?:return|pass|print|exit|output|reject|respond|raise|match"
    r"|give|produce|finish|equal)|\breturns?\b.*\d|\btests? (?:\S+ ){0,4}?pass|\bpass(?:es)? (?:\S+ ){0,3}?tests?",
    r"\b(?:under|within|at least|at most|less than) \d|\bexits? (?:with )?(?:code )?\d|\.intent\.md",
    r"验收|完成标准|(?:算|视为|即为?)(?:完成|做完|通过|成功)|标准[是：:]|(?:必须|应该?|要求?)(?:返回|通过|输出)",
    r"(?:测试|用例).{0,12}通过|(?:通过|跑通).{0,20}(?:测试|用例)|返回 ?\d|(?:不超过|小于|低于|至少) ?\d|退出码",
)
JUST_DO_IT = (
    r"(?<!not )(?<!n't )(?<!n’t )(?<!dont )(?<!never )\bjust (?:do|build) it\b",
    r"(?<!不要)(?<!别)(?<!不能)(?<!不)直接(?:做|开始做|干)(?!会|的话|行不行|吗)",
)

_QUESTION = re.compile(
    r"^\W*(?:so |ok,? |hey,? )?(?:how(?! about)|what|why|when|where|which|who|is |are |does |did |do (?:i|we|you)"
    r"|should |explain|(?:can|could) you (?:explain|tell|show))"
    r"|\bhow (?:do|does|to|would|should|can)\b|怎[么样]|如何|为什么|为啥|什么|哪[些个种]|区别|多久|难不难|值不值",
    re.I,
)
_CHORE = re.compile(
    r"^\W*(?:please |can you |could you )?(?:jot|fix|rename|reword|correct|note (?:down|that)|write down)\b"
    r"|^\W*(?:帮我|请)?(?:记一?下|重命名)|\btypo\b|错别字|\w\.md\b|\b(?:to|in) my notes?\b|[进到]笔记",
    re.I,
)
_SMALL_JOB = re.compile(
    r"^\W*(?:please |can you |could you )?(?:note|remember|summari[sz]e|find|search|translate"
    r"|quiz|run|list|log|record|save)\b"
    r"|\b(?:a|an|the|some|my|this|one)\s+(?:[\w-]+\s+){0,2}?(?:notes?|summary|table|list|outline|function|method"
    r"|tests?|regex|docstring|comment|flash ?cards?|quiz|example|diagram|heading|line|sentence|paragraph"
    r"|folder|branch|link|todo|typo|commit|question|analogy)\b(?![\s-]+(?:\w+ing\b|" + _LARGE + "))"
    r"|^\W*(?:帮我|请)?(?:记[一下录]|总结|查找|搜|翻译|运行|跑一下|找)"
    r"|(?:笔记|总结|摘要|表格|提纲|大纲|函数|注释|正则|例子|卡片|测验|清单|标题|链接|文件夹|分支|单元测试|导图|对比|题)"
    r"(?![^，。；？]{0,4}" + _LARGE_ZH + ")",
    re.I,
)
_ABOUT_THE_PASSAGE = re.compile(
    r"\b(?:this|the|that) (?:passage|section|chapter|book|paragraph|algorithm|formula|example)\b"
    r"|\b(?:from|in|of) (?:this|here)\b|这[一]?[段节章]|书[里中上]|本[节章书]|上面|文中",
    re.I,
)


def is_vague_build(words: str, gate: IntentGate) -> bool:
    opening = words[:_LONGEST_READ]
    if not (found := _first(gate.patterns, PATTERNS, opening)):
        return False
    # What comes long after the thing asked for describes it, and says nothing of the request.
    request = (
        opening[: found.end()]
        + re.split(r"[,.;，。；]| (?:that|which|with|where|for|so) ", opening[found.end() :])[0]
    )
    exempt = gate.patterns is None and (is_question(request) or is_small_job(request))
    return not exempt and not states_criteria(words, gate)


def states_criteria(words: str, gate: IntentGate) -> bool:
    denies = re.search(r"\b(?:no|without) (?:acceptance )?criteria|没有验收", words, re.I)
    return not denies and bool(_first(gate.criteria, CRITERIA, words[:_LONGEST_READ]))


def says_just_do_it(words: str, gate: IntentGate) -> bool:
    return bool(_first(gate.just_do_it, JUST_DO_IT, words[:_LONGEST_READ]))


def is_question(words: str) -> bool:
    return bool(_QUESTION.search(words))


def is_small_job(words: str) -> bool:
    return is_chore(words) or bool(_SMALL_JOB.search(words[:_LONGEST_READ]))


def is_chore(words: str) -> bool:
    """Plainly an edit or a note to take, and not an answer to a question about what to build."""
    return bool(_CHORE.search(words[:_LONGEST_READ]))


def is_about_the_passage(words: str) -> bool:
    return bool(_ABOUT_THE_PASSAGE.search(words[:_LONGEST_READ]))


def _first(chosen: Sequence[str] | None, usual: Sequence[str], text: str) -> re.Match[str] | None:
    found = (re.search(pattern, text, re.I) for pattern in (usual if chosen is None else chosen))
    return next(filter(None, found), None)
