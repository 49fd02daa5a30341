import crewpilot


class Mine(crewpilot.DefaultPolicy):
    def vote(self, now: crewpilot.Now) -> crewpilot.Ballot:
        ballot, guilt = super().vote(now), now.beliefs.guilt
        suspect = max((seat.name for seat in now.seen.seats if seat.alive), key=lambda name: guilt.get(name, 0))
        if now.role == "crew" and guilt.get(suspect, 0) > 0.5:
            return crewpilot.Ballot(now.seat_of(suspect), ballot.final, ballot.say, reason="more likely than not")
        return ballot
