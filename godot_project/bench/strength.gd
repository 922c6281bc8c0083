extends "bots.gd"
## The expert against random bots at each example, from every seat in turn. It takes many minutes.

const ROUNDS := {"crazy_eights": 2000, "gin_rummy": 20, "draft": 24, "duel": 20}
## No tuning has used the seeds from here up.
const FIRST_SEED := 5_000_000


func run() -> void:
	for title: String in EXAMPLES:
		var seats: int = EXAMPLES[title]
		var rounds: int = ROUNDS[title]
		var wins := 0
		for number in rounds:
			wins += int(await _expert_wins(title, number % seats, FIRST_SEED + number))
		var work := "%s: the expert's wins in %d rounds" % [title.capitalize(), rounds]
		var interval := _interval(wins, rounds)
		print("[bench] %s: %d (%.1f%% to %.1f%%)" % [work, wins, interval.x, interval.y])
		if title == "crazy_eights":
			report_least(work, 100.0 * wins / rounds, "%", 35)
		else:
			report_least(work + ", low end of the interval", interval.x, "%", 100.0 / seats)


## A tie is no win.
func _expert_wins(title: String, seat: int, deal_seed: int) -> bool:
	var game := example(title)
	game.match_rounds = 1
	game.target_score = 0
	var manager := open(game, levels_with_expert(EXAMPLES[title], seat))
	manager.deal_seed = deal_seed
	manager.start_match()
	await manager.match_over
	var winners: PackedInt32Array = manager.get_view().winners
	await frames(1)
	await clear()
	return winners == PackedInt32Array([seat])


## Wilson's 95% interval, in per cent.
func _interval(wins: int, rounds: int) -> Vector2:
	var z := 1.96
	var centre := wins + z * z / 2.0
	var half := z * sqrt(wins * (rounds - wins) / float(rounds) + z * z / 4.0)
	return 100.0 * Vector2(centre - half, centre + half) / (rounds + z * z)
