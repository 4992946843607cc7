module Report (Totals, customers, addDay, render) where

import Data.List (foldl', nub, sortOn)
import qualified Data.Map as Map
import Order

type Totals = Map.Map String Int

-- | Everyone who has ordered, once.
customers :: [Order] -> [String]
customers orders = nub (map customer orders)

-- | Adds a day's orders to the takings of each item.
addDay :: Totals -> [Order] -> Totals
addDay = foldl' addOrder

addOrder :: Totals -> Order -> Totals
addOrder totals order = Map.insertWith (+) (item order) (withTax order) totals

withTax :: Order -> Int
withTax order = cents order * 119 `div` 100

render :: Totals -> String
render = unlines . map row . take 3 . sortOn (negate . snd) . Map.toList
  where
    row (name, total) = name ++ ": " ++ show total
