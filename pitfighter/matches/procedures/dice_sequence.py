"""Running the rules' dice procedures against the answers stored so far.

A DiceSequence is a run of steps, each with tasks to roll for. A task takes effect as soon as its last question is
answered, and a step with nothing left to ask passes by itself. The latest answers can be taken back until somebody
acts on a later step. Stale answers, which no longer fit their question, are ignored until the task's next answer
takes them back for good.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from campaigns.models import Action, Answer, Entrant, Match, Member, RefereeCall, Step, TaskKind, Team
from campaigns.models.base import oldest_first
from campaigns.models.kinds import task_kind
from campaigns.rules.dice import Choice, Finished, NumberQuestion, Question, Reply, Roll, Script, reply_value, resume
from campaigns.rules.schema import CoreRules
from pitfighter.matches.procedures.commitments import makes_task_compulsory

T = TypeVar("T")


@dataclass(frozen=True)
class DiceTask(Generic[T]):
    key: str
    title: str
    script: Callable[[], Script[T]]
    apply: Callable[[Action, T], None]
    # Who vouches for the task, where that is not one of a match's opponents.
    witness: Member | None = None

    @property
    def kind(self) -> str:
        return task_kind(self.key)

    def take_effect(self, action: Action, outcome: T) -> None:
        with action.attributed_to(task=self.key):
            self.apply(action, outcome)


@dataclass(frozen=True)
class PendingQuestion:
    task: DiceTask[Any]
    question: Question
    # How far the task has got. It is never the same twice, even after a take-back.
    progress: str

    @property
    def shown_facts(self) -> list[str]:
        """The question as a form must have shown it for its answer to count. An option's label can hold a price."""
        options = self.question.options if isinstance(self.question, Choice) else ()
        return [self.progress, self.question.prompt, *(each.label for each in options)]

    @property
    def is_roll(self) -> bool:
        return isinstance(self.question, Roll)

    @property
    def is_number(self) -> bool:
        return isinstance(self.question, NumberQuestion)

    @property
    def for_witness(self) -> bool:
        return isinstance(self.question, Choice) and self.question.for_witness


class DiceSequence(ABC):
    # The row that the dice are for. Answers given before its `sealed_by` action cannot be taken back.
    subject: Match | Entrant | Team | RefereeCall
    core_rules: CoreRules
    match: Match | None = None
    team: Team | None = None
    call: RefereeCall | None = None
    # Those that a task can make out of date.
    cached_properties_to_clear: tuple[str, ...] = ()

    @property
    @abstractmethod
    def step(self) -> str: ...

    @abstractmethod
    def tasks(self) -> list[DiceTask[Any]]:
        """What the current step must still roll for, in order."""

    def optional_tasks(self) -> list[DiceTask[Any]]:
        return []

    def committed_tasks(self) -> list[DiceTask[Any]]:
        """The optional tasks that have gone too far to be left. `tasks` puts them before the rest."""
        keys = {each.task for each in self.answers_not_taken_back if makes_task_compulsory(each)} - self._finished_keys
        return [task for task in self.optional_tasks() if task.key in keys] if keys else []

    @property
    @abstractmethod
    def owners(self) -> list[Member]:
        """Whose dice these are."""

    def who_may_answer(self, pending: PendingQuestion | None) -> list[Member]:
        """Who can act now, besides an organiser."""
        # The app rolls everything for a house team, so it needs no witness.
        is_a_claim = pending and pending.for_witness and not (self.team and self.team.owner.is_house)
        return self.witnesses(pending) if pending and is_a_claim else self.owners

    def witnesses(self, pending: PendingQuestion) -> list[Member]:
        return [pending.task.witness] if pending.task.witness else self.owners

    @property
    def is_stalled(self) -> bool:
        """Whether the step has no question left yet has not ended, as after a change to the rules."""
        return (self.step in (Step.INJURIES, Step.ADVANCES) or bool(self.tasks())) and not self.next_question()

    def leave_step(self, action: Action) -> bool:
        """Moves on from a step that has no tasks left, unless it waits for a person. Says whether it moved."""
        return False

    @abstractmethod
    def undo_answers(self, action: Action, answers: list[Answer]) -> None:
        """Undoes whatever came of these answers, which were all given in one action."""

    def clear_cache(self) -> None:
        for name in ("stale_answers", *self.cached_properties_to_clear):
            vars(self).pop(name, None)

    @cached_property
    def all_answers(self) -> list[Answer]:
        return oldest_first(Answer.objects.filter(match=self.match, team=self.team, call=self.call))

    @property
    def answers_not_taken_back(self) -> list[Answer]:
        """The answers not taken back, stale ones included. `tasks` reads these, since `answers` needs the tasks."""
        return [answer for answer in self.all_answers if not answer.taken_back_in_id]

    @property
    def _begun_tasks(self) -> list[DiceTask[Any]]:
        keys = {each.task for each in self.answers_not_taken_back} - self._finished_keys
        if not keys:
            return []
        # A committed task is in both lists.
        tasks = {each.key: each for each in (*self.tasks()[:1], *self.optional_tasks())}
        return [task for key, task in tasks.items() if key in keys]

    @cached_property
    def stale_answers(self) -> list[Answer]:
        return [answer for task in self._begun_tasks for answer in self._resume(task)[1]]

    @property
    def answers(self) -> list[Answer]:
        return [answer for answer in self.answers_not_taken_back if answer not in self.stale_answers]

    def mark_taken_back(self, action: Action, answers: list[Answer]) -> None:
        for answer in answers:
            answer.taken_back_in = action
        Answer.objects.bulk_update(answers, ["taken_back_in"])

    @property
    def answers_version(self) -> str:
        """Changes with every answer and take-back. Forms send it, so a stale tab cannot take back unseen dice."""
        return f"{len(self.all_answers)}.{len(self.answers)}"

    def unfinished_tasks(self, tasks: list[DiceTask[Any]]) -> list[DiceTask[Any]]:
        return [task for task in tasks if task.key not in self._finished_keys]

    @property
    def _finished_keys(self) -> set[str]:
        return {answer.task for answer in self.answers_not_taken_back if answer.ends_task}

    def next_task_key(self, kind: TaskKind) -> str:
        """The key for the next run of a task that can be done any number of times."""
        return kind.key(sum(each.ends_task and task_kind(each.task) == kind for each in self.answers_not_taken_back))

    def next_question(self, key: str = "") -> PendingQuestion | None:
        """The next question: of the step's first task, or else of the optional one that is named or under way."""
        if tasks := self.tasks():
            waiting = self.witness_questions if key not in ("", tasks[0].key) else ()
            return next((each for each in waiting if each.task.key == key), None) or self.next_question_in(tasks[0])
        key = key or (self.answers[-1].task if self.answers and not self.answers[-1].ends_task else "")
        task = next((each for each in self.optional_tasks() if each.key == key), None) if key else None
        return self.next_question_in(task) if task else next(iter(self.witness_questions), None)

    @property
    def witness_questions(self) -> list[PendingQuestion]:
        """The questions that wait for a witness, whatever else the owner has gone on to."""
        return [
            pending for task in self._begun_tasks if (pending := self.next_question_in(task)) and pending.for_witness
        ]

    def next_question_in(self, task: DiceTask[Any]) -> PendingQuestion | None:
        question, _ = self._resume(task)
        if isinstance(question, Finished):
            return None
        given = [each.taken_back_in_id for each in self.all_answers if each.task == task.key]
        return PendingQuestion(task, question, f"{len(given)}.{given.count(None)}")

    def record_answer(self, action: Action, pending: PendingQuestion, reply: Reply, *, typed: bool) -> Answer:
        answer = self._build_answer(action, pending, reply)
        answer.typed = typed and pending.is_roll
        # Take stale answers back for good, or one of them might fit a later question by chance.
        self.mark_taken_back(action, self._resume(pending.task)[1])
        if self.answers_not_taken_back and self.answers_not_taken_back[-1].step != self.step:
            self._seal(action)
        self.all_answers.append(answer)
        result, _ = self._resume(pending.task)
        answer.ends_task = isinstance(result, Finished)
        answer.save()
        if isinstance(result, Finished):
            pending.task.take_effect(action, result.outcome)
            self.clear_cache()
        self.proceed(action)
        return answer

    def proceed(self, action: Action) -> None:
        """Applies finished tasks and moves through the steps, until a question needs an answer."""
        applied = set()
        while True:
            if tasks := self.tasks():
                task = tasks[0]
                result, stale_answers = self._resume(task)
                if not isinstance(result, Finished):
                    return
                if task.key in applied:
                    raise RuntimeError(f"{task.key} is still due after taking effect")
                applied.add(task.key)
                self.mark_taken_back(action, stale_answers)
                task.take_effect(action, result.outcome)
                self._mark_finished(action, task)
                self.clear_cache()
            elif self.leave_step(action):
                vars(self).pop("stale_answers", None)
            else:
                return

    def _mark_finished(self, action: Action, task: DiceTask[Any]) -> None:
        """Makes the task's last answer end it, and seals the dice. For a task whose later question has gone away."""
        if given := [answer for answer in self.answers_not_taken_back if answer.task == task.key]:
            given[-1].ends_task = True
            given[-1].save(update_fields=["ends_task"])
            self._seal(action)

    def _seal(self, action: Action) -> None:
        self.subject.sealed_by = action
        self.subject.save(update_fields=["sealed_by"])

    @property
    def latest_answers(self) -> list[Answer]:
        """The answers given in the most recent action."""
        answers = self.answers
        return [answer for answer in answers if answer.action_id == answers[-1].action_id]

    @property
    def is_sealed(self) -> bool:
        """Whether there is nothing that can still be taken back."""
        return not self.answers or self.answers[-1].action_id < (self.subject.sealed_by_id or 0)

    def may_take_back(self, member: Member) -> bool:
        if self.is_sealed:
            return False
        answer = self.answers[-1]
        return member.is_organiser or (not answer.rolled_by_app and answer.action.actor_id == member.pk)

    def _resume(self, task: DiceTask[T]) -> tuple[Question | Finished[T], list[Answer]]:
        """Replays the task. Returns its next question or outcome, and its answers from the first that does not fit."""
        given = [answer for answer in self.answers_not_taken_back if answer.task == task.key]
        result, used = resume(task.script(), [(answer.question, answer.reply) for answer in given])
        return result, given[used:]

    def _build_answer(self, action: Action, pending: PendingQuestion, reply: Reply) -> Answer:
        question = pending.question
        value = reply_value(question, reply)
        answer = Answer(
            match=self.match,
            team=self.team,
            call=self.call,
            action=action,
            step=self.step,
            task=pending.task.key,
            question=question.name,
            title=pending.task.title,
            prompt=question.prompt,
            by_witness=pending.for_witness,
        )
        if isinstance(question, Roll):
            answer.faces, answer.chart = list(reply), question.chart_lines
            answer.lit_line = question.chart_line_index(int(value))
            answer.reading = str(value) if answer.lit_line is None else f"{value}: {answer.chart[answer.lit_line][1]}"
        else:
            answer.choice = str(value)
            answer.reading = question.option(answer.choice).label if isinstance(question, Choice) else answer.choice
        return answer
