using System.Collections.Generic;
using System.Linq;

namespace Greenroom
{
    // The cues that are awaited, or have time left. A walk of the built-in stage's is not one: its poses are the truth.
    sealed class CuesInFlight
    {
        sealed class Flight
        {
            public Cue Cue;
            public bool IsAwaited;
            public double Ends => Cue.T + (Cue.Seconds ?? (Cue.Do == "offer" ? double.PositiveInfinity : 0));
        }

        readonly List<Flight> flights = new List<Flight>();
        readonly Dictionary<string, Cue> walks = new Dictionary<string, Cue>(StoryState.Names);

        public Cue[] Of(string who) => FlightsOf(who).Select(flight => flight.Cue).ToArray();

        public Cue WalkOf(string who)
        {
            Cue walk;
            return walks.TryGetValue(who, out walk) ? walk : null;
        }

        public void Begin(Cue cue)
        {
            var flight = new Flight { Cue = cue, IsAwaited = cue.Report };
            if (cue.Who == null || cue.Do == "mood" || !(cue.Report || flight.Ends > cue.T)) return;
            flights.Add(flight);
            if (cue.Do == "walk") walks[cue.Who] = cue;
        }

        public void End(ulong id)
        {
            int index = flights.FindIndex(flight => flight.Cue.Id == id);
            if (index < 0) return;
            Cue cue = flights[index].Cue;
            flights.RemoveAt(index);
            if (WalkOf(cue.Who) == cue) walks.Remove(cue.Who);
        }

        // The built-in stage finishes what the engine no longer can, and only a walk gets a cancel for it.
        public void Recast(string who, string[] can)
        {
            foreach (Flight flight in FlightsOf(who).Where(flight => flight.Cue.Do != "walk"))
            {
                flight.IsAwaited = flight.Cue.Report && can.Contains(flight.Cue.Do, StoryState.Names);
            }
        }

        public void Expire(double time) => flights.RemoveAll(flight => !flight.IsAwaited && flight.Ends <= time);

        public void Clear()
        {
            flights.Clear();
            walks.Clear();
        }

        IEnumerable<Flight> FlightsOf(string who)
        {
            return flights.Where(flight => who == null || StoryState.Names.Equals(flight.Cue.Who, who));
        }
    }
}
