from pitfighter.league.front_pages.todos import TodoSources


def todos_for(seats):
    sources = TodoSources.for_campaigns([seat.campaign for seat in seats])
    return [todo for seat in seats for todo in sources[seat.campaign_id].todos_for(seat)]
