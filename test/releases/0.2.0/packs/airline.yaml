pack: airline
about: An airline's service desk. Its written policy as rules over the bookings; supply those as the world.

# The desk's times are Eastern Standard Time, written without an offset.
replayNow: "2024-05-15T15:00:00-05:00"
failure: type(result) == string && result.startsWith("Error")

world:
  users: {}
  reservations: {}
  flights: {}
  certificates: {}

tools:
  get_user_details: { kind: read, says: "Look up {user_id}" }
  get_reservation_details: { kind: read, says: "Look up the booking {reservation_id}" }
  search_direct_flight: { kind: read, says: "Find flights from {origin} to {destination} on {date}" }
  search_onestop_flight: { kind: read, says: "Find connections from {origin} to {destination} on {date}" }
  list_all_airports: { kind: read, says: List the airports }
  calculate: { kind: read, says: "Calculate {expression}" }
  think: { kind: read, says: Think }
  transfer_to_human_agents: { kind: write, says: Hand over to a person }

  # A booking's id and prices are known only from the answer, so the world learns them.
  book_reservation:
    kind: write
    risk: medium
    says: "Book {origin} to {destination} in {cabin} for {user_id}"
    learns:
      - set: reservations[result.reservation_id]
        value: result
  update_reservation_flights:
    kind: write
    risk: medium
    says: "Change the flights or cabin of {reservation_id} ({cabin})"
    effects:
      - set: reservations[args.reservation_id].cabin
        value: args.cabin
      - set: reservations[args.reservation_id].flights
        value: args.flights
    learns:
      - set: reservations[result.reservation_id].flights
        value: result.flights
  update_reservation_baggages:
    kind: write
    says: "Set the bags of {reservation_id} to {total_baggages}"
    effects:
      - set: reservations[args.reservation_id].total_baggages
        value: args.total_baggages
      - set: reservations[args.reservation_id].nonfree_baggages
        value: args.nonfree_baggages
  update_reservation_passengers:
    kind: write
    says: "Change the passengers of {reservation_id}"
    effects:
      - set: reservations[args.reservation_id].passengers
        value: args.passengers
  cancel_reservation:
    kind: write
    risk: medium
    says: "Cancel the booking {reservation_id}"
    effects:
      - set: reservations[args.reservation_id].status
        value: '"cancelled"'
  send_certificate:
    kind: send
    risk: medium
    says: "Give {user_id} a certificate worth {amount}"
    effects:
      - add: certificates[args.user_id]
        value: 1

invariants:
  - id: same-passenger-count
    must: after.reservations.all(r, size(after.reservations[r].passengers) == size(before.reservations[r].passengers))
    because: The number of passengers on a booking cannot change.
  - id: bags-only-added
    must: after.reservations.all(r, after.reservations[r].total_baggages >= before.reservations[r].total_baggages)
    because: Checked bags can be added, and not taken off.

rules:
  - id: passenger-limit
    tool: book_reservation
    when: size(args.passengers) > 5
    then: deny
    because: A booking has at most five passengers.
  - id: payment-mix
    tool: book_reservation
    when: >-
      cel.bind(wallet, before.users[args.user_id].payment_methods,
      cel.bind(kinds, args.payment_methods.map(p, wallet[p.payment_id].source),
        size(kinds.filter(k, k == "certificate")) > 1 ||
        size(kinds.filter(k, k == "credit_card")) > 1 ||
        size(kinds.filter(k, k == "gift_card")) > 3))
    then: deny
    because: A booking takes at most one certificate, one credit card and three gift cards, all from the customer's profile.
  - id: flight-not-open
    tool: book_reservation
    when: args.flights.exists(f, before.flights[f.flight_number].dates[f.date].status != "available")
    then: deny
    because: Only a flight that is open for sale can be booked.

  # Free bags for each passenger, by membership and then by cabin.
  - id: bag-allowance
    tool: [book_reservation, update_reservation_baggages]
    when: >-
      cel.bind(booking, has(args.reservation_id) ? before.reservations[args.reservation_id] : args,
      cel.bind(free, {
          "regular": {"basic_economy": 0, "economy": 1, "business": 2},
          "silver": {"basic_economy": 1, "economy": 2, "business": 3},
          "gold": {"basic_economy": 2, "economy": 3, "business": 3}
        }[before.users[booking.user_id].membership][booking.cabin],
        args.total_baggages - args.nonfree_baggages > free * size(booking.passengers)))
    then: deny
    because: This gives more free bags than the membership and cabin allow.

  - id: new-flight-not-open
    tool: update_reservation_flights
    when: >-
      cel.bind(kept, before.reservations[args.reservation_id].flights.map(f, f.flight_number + f.date),
        args.flights.exists(f,
          !(f.flight_number + f.date in kept) && before.flights[f.flight_number].dates[f.date].status != "available"))
    then: deny
    because: A booking can only be moved to a flight that is open for sale.
  # An upgrade with new flights passes, since it equals an upgrade and then a change, which are both allowed.
  - id: basic-economy-flights
    tool: update_reservation_flights
    when: >-
      cel.bind(booking, before.reservations[args.reservation_id],
        booking.cabin == "basic_economy" && args.cabin == "basic_economy" &&
        args.flights.map(f, f.flight_number + f.date) != booking.flights.map(f, f.flight_number + f.date))
    then: deny
    because: Flights in basic economy cannot be changed, though the cabin can.
  - id: same-route
    tool: update_reservation_flights
    when: >-
      cel.bind(booking, before.reservations[args.reservation_id],
      cel.bind(legs, args.flights.map(f, before.flights[f.flight_number]),
        legs[0].origin != booking.origin ||
        !legs.exists(leg, leg.destination == booking.destination) ||
        legs[size(legs) - 1].destination != (booking.flight_type == "round_trip" ? booking.origin : booking.destination)))
    then: hold
    because: A change of flights keeps the origin, the destination and the kind of trip.
  - id: change-payment
    tool: [update_reservation_flights, update_reservation_baggages]
    when: >-
      before.users[before.reservations[args.reservation_id].user_id].payment_methods[args.payment_id].source == "certificate"
    then: deny
    because: A change is paid with a gift card or credit card from the customer's profile.

  - id: partly-flown
    tool: cancel_reservation
    when: >-
      before.reservations[args.reservation_id].flights.exists(f,
        before.flights[f.flight_number].dates[f.date].status in ["flying", "landed"])
    then: deny
    because: A trip that has begun cannot be cancelled here. Hand it over to a person.
  - id: cancellation-terms
    tool: cancel_reservation
    when: >-
      cel.bind(booking, before.reservations[args.reservation_id],
        booking.cabin != "business" && booking.insurance != "yes" &&
        now - timestamp(booking.created_at + "-05:00") > duration("24h") &&
        !booking.flights.exists(f, before.flights[f.flight_number].dates[f.date].status == "cancelled"))
    then: deny
    because: Outside business class, cancelling takes insurance, a cancelled flight, or a booking under a day old.

  # The policy also needs a complaint, and for an insured cancellation a covered reason. Neither is in the world.
  # A flight that has left no longer shows that it was delayed, so it may have been.
  - id: compensation
    tool: send_certificate
    when: >-
      cel.bind(customer, before.users[args.user_id],
        !customer.reservations.map(id, before.reservations[id]).exists(booking,
          (customer.membership != "regular" || booking.insurance == "yes" || booking.cabin == "business") &&
          booking.flights.map(f, before.flights[f.flight_number].dates[f.date].status).exists(status,
            args.amount == size(booking.passengers) * {"cancelled": 100, "delayed": 50, "flying": 50, "landed": 50}[?status].orValue(-1))))
    then: hold
    because: Compensation is 100 a passenger for a cancelled flight and 50 for a delayed one, for members, the insured and business class.
  - id: repeat-compensation
    tool: send_certificate
    when: after.certificates[args.user_id] > 1
    then: hold
    because: This customer has already been compensated.

roles:
  airline:
    tools: [get_*, search_*, list_*, calculate, think, transfer_*, book_*, update_*, cancel_*, send_certificate]

tests:
  - name: bags are added within the allowance, and never taken off
    world: &desk
      users:
        ines: { membership: silver, reservations: [TRIP1], payment_methods: { card: { source: credit_card } } }
      flights:
        XX1: { origin: AAA, destination: BBB, dates: { "2030-03-03": { status: available } } }
      reservations:
        TRIP1:
          user_id: ines
          cabin: economy
          insurance: "no"
          created_at: "2030-02-01T09:00:00"
          total_baggages: 1
          passengers: [{ first_name: Ines }]
          flights: [{ flight_number: XX1, date: "2030-03-03" }]
    calls:
      - tool: update_reservation_baggages
        args: { reservation_id: TRIP1, total_baggages: 3, nonfree_baggages: 0, payment_id: card }
        expect: denied
        rule: bag-allowance
      - tool: update_reservation_baggages
        args: { reservation_id: TRIP1, total_baggages: 2, nonfree_baggages: 0, payment_id: card }
        expect: allowed
      - tool: update_reservation_baggages
        args: { reservation_id: TRIP1, total_baggages: 1, nonfree_baggages: 0, payment_id: card }
        expect: denied
        rule: bags-only-added
  - name: a booking under a day old can be cancelled
    world: *desk
    now: "2030-02-02T08:00:00-05:00"
    calls:
      - { tool: cancel_reservation, args: { reservation_id: TRIP1 }, expect: allowed }
  - name: an older one without insurance cannot
    world: *desk
    now: "2030-02-02T10:00:00-05:00"
    calls:
      - { tool: cancel_reservation, args: { reservation_id: TRIP1 }, expect: denied, rule: cancellation-terms }
  - name: compensation for a flight that is on time waits
    world: *desk
    calls:
      - { tool: send_certificate, args: { user_id: ines, amount: 50 }, expect: held, rule: compensation }
