from django.core.cache import caches

from pitfighter.league.front_pages import todos
from pitfighter.league.front_pages.todo_data import todo_data_by_campaign


def todos_for(seats):
    # A test's rows may have old revisions.
    caches["pages"].clear()
    sources = todo_data_by_campaign([seat.campaign for seat in seats])
    return [todo for seat in seats for todo in todos.todos_for(seat, sources[seat.campaign_id], with_open_books=True)]
