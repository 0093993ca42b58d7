"""All speech here is invented."""

import pytest

from annie.core.household.items import is_harmless, item_key
from tests.support.household import judge

WANTED = {
    "We need more coffee.": ["coffee"],
    "we’re out of washing up liquid again": ["washing up liquid"],
    "We've run low on olive oil, rice and bin bags.": ["olive oil", "rice", "bin bags"],
    "We're almost out of toilet paper": ["toilet paper"],
    "Oh and we're running low on dishwasher tablets": ["dishwasher tablets"],
    "Can you pick up milk and eggs?": ["milk", "eggs"],
    "could you pick up eggs milk bread on your way home": ["eggs", "milk", "bread"],
    "Grab two litres of semi skimmed milk on the way back.": ["semi skimmed milk"],
    "Don't forget to buy a dozen eggs and some kidney beans": ["eggs", "kidney beans"],
    "There's no butter left.": ["butter"],
    "The atta is finished, and we need more ghee also": ["ghee", "atta"],
    "I think we need more cat food, the bag is empty": ["cat food"],
    "We need more peanut butter for the kids' lunches": ["peanut butter"],
    "Put limes on the shopping list": ["limes"],
    "We need more gochugaru and onions": ["onions"],
    "We need milk, ibuprofen and apples.": ["milk", "apples"],
    "My meeting runs till six, so can you pick up bread?": ["bread"],
    "We need milk and the bread is stale": ["milk"],
    "I got the milk.": ["-milk"],
    "I've bought eggs and flour on the way": ["-eggs", "-flour"],
    "We don't need rice any more": ["-rice"],
}
NOT_WANTED = [
    "We need more time.",
    "We need more people on this, and we need more tests.",
    "We're out of options.",
    "We need more coffee breaks.",
    "We need more coffee for the office.",
    "We need more cough syrup.",
    "We're out of wine and condoms.",
    "Do we need more milk?",
    "I don't think we need more eggs.",
    "If we're out of rice, make pasta.",
    "We're not out of sugar.",
    "They're out of bread at the shop.",
    "It's made out of chocolate.",
    "Can you get the milk out of the fridge?",
    "Can you get me a coffee?",
    "Pick up the crayons off the floor.",
    "Please pick up your crayons.",
    "I got the butter out.",
    "I've got jam on my shirt.",
    "Did you get the milk?",
    "Should I buy eggs?",
    "Can you pick up chocolate for her birthday?",
    "Buy some candles, it's a surprise.",
    "Out of coffee? Order now, satisfaction guaranteed.",
    "The deadline moved. | Tell the client. | We need more coffee.",
    "We need more " + "very " * 3900 + "milk",
]


@pytest.mark.parametrize(("text", "items"), WANTED.items())
def test_a_need_gives_its_items(text, items):
    assert judge(text).wanted == items


@pytest.mark.parametrize("text", NOT_WANTED, ids=lambda text: text[:50])
def test_other_talk_gives_none(text):
    assert judge(*text.split(" | ")).wanted == []


def test_an_item_that_turns_out_to_be_a_surprise_is_taken_back_once():
    turns = ("We need more candles.", "Don't tell Dad.", "It's a secret.")

    assert judge(*turns).wanted == []
    assert judge(*turns, at_once=1).wanted == ["candles", "-candles"]


@pytest.mark.parametrize(
    "same",
    [
        ("Eggs", "an egg", "two dozen eggs"),
        ("tomatoes", "Tomato"),
        ("berries", "berry"),
        ("cookies", "cookie"),
        ("cheese", "cheeses"),
        ("peaches", "peach"),
        ("bay leaves", "bay leaf"),
        ("Jalapeños", "jalapeno"),
    ],
)
def test_an_item_is_one_however_it_is_said(same):
    assert len(set(map(item_key, same))) == 1


def test_different_items_stay_apart():
    items = [
        "milk",
        "oat milk",
        "pasta",
        "paste",
        "AA batteries",
        "AAA batteries",
        "牛乳",
        "卵",
        "?",
    ]

    assert len(set(map(item_key, items))) == len(items)


@pytest.mark.parametrize(
    "item", ["cough syrup", "Lisinopril", "birthday candles", "chocolate for Mum", "2", "💊 milk"]
)
def test_only_everyday_goods_are_harmless(item):
    assert not is_harmless(item)
