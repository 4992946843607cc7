-- Does as many rounds of the same work as its argument says.
import Data.List (foldl', sort)
import qualified Data.Map.Strict as Map
import System.Environment (getArgs)

numbers :: Int -> [Int]
numbers seed = take 4000 (iterate (\n -> (n * 1103515245 + 12345) `mod` 2147483648) seed)

tally :: [Int] -> Int
tally = Map.size . foldl' (\counts n -> Map.insertWith (+) (n `mod` 5000) (1 :: Int) counts) Map.empty

middle :: [Int] -> Int
middle values = sort values !! (length values `div` 2)

main :: IO ()
main = do
  [rounds] <- map read <$> getArgs
  print (sum [tally values + middle values | seed <- [1 .. rounds], let values = numbers seed])
