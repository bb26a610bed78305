"""The sentences of a profile, shared by its Markdown and its page."""

from socratic_acp.locales import Phrases
from socratic_acp.report.facts import Attempt, Concept
from socratic_acp.report.profile import Profile


def title(profile: Profile, say: Phrases) -> str:
    return profile.book.title if profile.book else say("profile.no_book")


def headline(profile: Profile, say: Phrases) -> str:
    solid = sum(concept.status != "shaky" for concept in profile.concepts)
    return say("profile.headline", count=len(profile.concepts), solid=solid, due=len(profile.due))


def figures(concept: Concept, say: Phrases) -> list[str]:
    score, due = concept["score"], concept["due"]
    return [
        say("profile.unrated", count=concept["questions"]) if score is None else f"{score}/10",
        say("profile.mastery", percent=round(concept["mastery"] * 100)),
        *[say("profile.due", date=due)] * bool(due),
        *[say("profile.gone")] * concept["gone"],
    ]


def result(attempt: Attempt, say: Phrases) -> str:
    unfinished = f"open_{attempt['verdict'] or 'unjudged'}"
    parts = [say(f"profile.{unfinished if attempt['outcome'] == 'open' else attempt['outcome']}")]
    parts += [say("profile.proves")] * attempt["proves"]
    parts += [say("profile.by_reader")] * (
        attempt["judge"] == "reader" and bool(attempt["verdict"])
    )
    return say("profile.comma").join(parts)
