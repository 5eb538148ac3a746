from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.game.treasure import PARTY, Goods, Holder, after

holders = st.sampled_from([PARTY, Holder(1, "Ayla"), Holder(2, "Bram")])
gifts = st.tuples(holders, holders, st.integers(1, 80))


@given(st.lists(gifts, max_size=12))
def test_gifts_neither_make_nor_overdraw_gold_and_reverse_exactly(gifts):
    holdings = after({}, [Goods("gold", 100).to(PARTY)])
    for giver, receiver, amount in gifts:
        moves = [Goods("gold", amount).out_of(giver), Goods("gold", amount).to(receiver)]
        had = holdings.get((giver.id, "gold", ""), Goods("gold", 0)).amount
        try:
            changed = holdings | after(holdings, moves)
        except UserError:
            assert amount > had
            continue
        restored = changed | after(changed, [move.opposite for move in reversed(moves)])
        assert all(restored[account] == goods for account, goods in holdings.items())
        holdings = changed
        assert min(goods.amount for goods in holdings.values()) >= 0
        assert sum(goods.amount for goods in holdings.values()) == 100
