module Order (Order (..), generate, parse) where

import Data.Char (isDigit, toLower)

data Order = Order {customer :: String, item :: String, cents :: Int}

-- | The lines of one day's orders.
generate :: Int -> [String]
generate day = map (line . scramble) [day * 3000 .. day * 3000 + 2999]
  where
    scramble n = (n * 1103515245 + 12345) `div` 65536 `mod` 1000003
    line n = unwords [name (n `mod` 700), "item" ++ show (n `mod` 40), show (n `mod` 9000)]
    name n = "Customer" ++ show n

parse :: String -> Order
parse text = case fields text of
  [who, what, price] -> Order (normalise who) what (number price)
  _ -> error ("not an order: " ++ text)

fields :: String -> [String]
fields = words

normalise :: String -> String
normalise = map toLower

number :: String -> Int
number = read . takeWhile isDigit
