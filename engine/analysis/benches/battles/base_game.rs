//! What all the games that are made from a seed have in common.

/// Their sides, terrain, tables and phases.
pub const BASE_GAME: &str = r#"
format = 1
title = "Generated"
sides = { blue = { home = "west" }, red = { home = "east" } }
formations = { blues = { side = "blue" }, reds = { side = "red" } }
roads.road.move = 0.5

[unit_types]
infantry = { moves_as = "foot" }
cavalry = { moves_as = "horse", mounted = true }
artillery = { moves_as = "foot" }

[terrain]
clear = { symbol = ".", move = 1 }
woods = { symbol = "w", move = { foot = 2, horse = 3 }, shift = -1, blocks_sight = true }
town = { symbol = "t", move = 1, defense_times = 2 }
lake = { symbol = "~", move = "no" }

[results]
AE.attacker.eliminate = true
AL.attacker.lose = 1
AR.attacker.retreat = 1
DE.defender.eliminate = true
DL.defender.lose = 1
DR.defender.retreat = 1
EX = { attacker.lose = 1, defender.lose = 1 }

[tables.retreats]
kind = "odds"
columns = ["1:2", "1:1", "2:1", "3:1", "4:1"]
rows.1 = ["AE", "AR", "AR", "DR", "EX"]
rows.2 = ["AR", "AR", "DR", "DR", "DR"]
rows.3 = ["AR", "AR", "DR", "EX", "DR"]
rows.4 = ["AR", "DR", "DR", "DR", "DE"]
rows.5 = ["AR", "DR", "EX", "DE", "DE"]
rows.6 = ["DR", "DR", "DE", "DE", "DE"]

[tables.attrition]
kind = "odds"
columns = ["1:2", "1:1", "3:2", "2:1", "3:1"]
rows.1 = ["AL AR", "AL", "AL", "AL", "EX"]
rows.2 = ["AL", "AL", "AR", "EX", "DR"]
rows.3 = ["AL", "AR", "EX", "DR", "DL"]
rows.4 = ["AR", "EX", "DR", "DL", "DL DR"]
rows.5 = ["EX", "DR", "DL", "DL", "DL DR"]
rows.6 = ["DR", "DL", "DL DR", "DL DR", "DE"]

[tables.difference]
kind = "difference"
columns = ["-3", "0", "2", "5", "9"]
rows.1 = ["AL", "AL", "AL", "AR", "EX"]
rows.2 = ["AL", "AR", "AR", "EX", "DR"]
rows.3 = ["AR", "AR", "EX", "DR", "DL"]
rows.4 = ["AR", "EX", "DR", "DR", "DL DR"]
rows.5 = ["AR", "DR", "DR", "DL", "DL DR"]
rows.6 = ["EX", "DR", "DL", "DL DR", "DE"]

[rules.phases]
red-move = { kind = "move", side = "red" }
red-combat = { kind = "combat", side = "red" }
blue-move = { kind = "move", side = "blue" }
blue-combat = { kind = "combat", side = "blue" }
"#;
